import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Action, Role, Shape } from "#generated/voxel_generated";
import { clamp } from "#web/base/clamp";
import { locale } from "#web/text/language";
import { Confirm } from "#web/ui/confirm";
import { Icon } from "#web/ui/icon";
import { toast, toastError } from "#web/ui/toasts";
import { Toggle } from "#web/ui/toggle";
import type { Client } from "../client";
import { t } from "../messages";
import { type HudProps, Panel } from "./panel";
import { People } from "./people";

const secondsADay = 24 * 60 * 60;
const shapes = [Shape.Line, Shape.Sphere, Shape.Cylinder, Shape.Walls];
const stackCounts = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32];
const furthestOut = 2 ** 31 - 1;

type Run = (...action: Parameters<Client["act"]>) => void;

interface ToolProps {
  label: string;
  icon?: string;
  off?: boolean;
  onClick(): void;
}

function Tool({ label, icon, off, onClick }: ToolProps): JSX.Element {
  return (
    <button type="button" class="button" disabled={off} onClick={onClick}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

function Building({ presenter, hud, run }: HudProps & { run: Run }): JSX.Element {
  const [copies, setCopies] = useState(1);
  const noBox = hud.corners < 2;
  const exportBox = () => presenter.exportBox().catch(toastError);
  const previewPaste = (): void => {
    // With a preview showing already, Paste would paste it.
    presenter.controls.act(Action.CancelPaste);
    run(Action.Paste);
  };
  const cannot = noBox || !hud.builds;
  return (
    <section class="stack">
      <h3>{t("tools.box")}</h3>
      <p class="soft small">{noBox ? t("tools.boxText") : t("tools.boxMarked", { ...hud.selected })}</p>
      <div class="tool-row">
        <Tool label={t("key.mark")} icon="pin" onClick={() => run(Action.MarkCorner)} />
        <Tool label={t("key.unmark")} off={hud.corners === 0} onClick={() => run(Action.ClearMarks)} />
        <Tool label={t("key.fill")} off={cannot} onClick={() => run(Action.Fill)} />
        <Tool label={t("key.replace")} off={cannot} onClick={() => run(Action.Replace)} />
        <Tool label={t("box.empty")} off={cannot} onClick={() => run(Action.Empty)} />
        {shapes.map((shape) => (
          <Tool
            key={shape}
            label={t.named(`shape.${Shape[shape]}`)}
            off={cannot}
            onClick={() => run(Action.Fill, shape)}
          />
        ))}
        <Tool label={t("box.hollow")} off={cannot} onClick={() => run(Action.Hollow)} />
        <Tool label={t("key.moveBox")} off={cannot} onClick={() => run(Action.Move)} />
        <span class="counted">
          <Tool label={t("box.stack")} off={cannot} onClick={() => run(Action.Stack, copies)} />
          <select
            class="button"
            aria-label={t("box.copies")}
            disabled={cannot}
            value={copies}
            onChange={(event) => setCopies(Number(event.currentTarget.value))}
          >
            {stackCounts.map((count) => (
              <option key={count} value={count}>{`× ${count}`}</option>
            ))}
          </select>
        </span>
        <Tool label={t("key.copy")} icon="copy" off={cannot} onClick={() => run(Action.Copy)} />
        <Tool label={t("key.paste")} off={!hud.builds || !hud.canPaste} onClick={previewPaste} />
        <Tool label={t("box.export")} icon="download" off={noBox} onClick={exportBox} />
        <Tool
          label={t("key.undo")}
          icon="undo"
          off={!hud.builds || !hud.canUndo}
          onClick={() => run(Action.Undo)}
        />
        <Tool
          label={t("key.redo")}
          icon="redo"
          off={!hud.builds || !hud.canRedo}
          onClick={() => run(Action.Redo)}
        />
      </div>
    </section>
  );
}

function Travel({ presenter, run }: HudProps & { run: Run }): JSX.Element {
  const [typed, setTyped] = useState("");
  const [asking, setAsking] = useState(false);
  const go = (event: Event): void => {
    event.preventDefault();
    const numbers = typed
      .trim()
      .split(/[\s,;]+/)
      .map(Number);
    const [x = 0, second = 0, z = 0] = numbers.map((value) =>
      Math.floor(clamp(value, -furthestOut, furthestOut)),
    );
    if (numbers.some(Number.isNaN) || ![2, 3].includes(numbers.length)) toast(t("travel.bad"));
    else if (numbers.length === 2) run(Action.TeleportToGround, x, 0, second);
    else run(Action.Teleport, x, second, z);
  };
  const setHome = (): void => {
    run(Action.SetHome);
    toast(t("travel.homeSet"));
  };
  const photograph = (): void => {
    presenter.controls.wantsPhoto = true;
  };
  return (
    <section class="stack">
      <h3>{t("tools.travel")}</h3>
      <form class="row" onSubmit={go}>
        <label class="field">
          <span>{t("travel.to")}</span>
          <input
            value={typed}
            placeholder="1000 -250"
            maxLength={60}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary">
          {t("travel.go")}
        </button>
      </form>
      <div class="tool-row">
        <Tool label={t("key.home")} icon="home" onClick={() => run(Action.GoHome)} />
        <Tool label={t("travel.setHome")} onClick={() => setAsking(true)} />
        <Tool label={t("key.photo")} icon="camera" onClick={photograph} />
      </div>
      {asking && (
        <Confirm
          title={t("travel.moveHome")}
          text={t("travel.moveHomeText")}
          action={t("travel.setHome")}
          onConfirm={setHome}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}

const hours = computed(() => new Intl.DateTimeFormat(locale.value, { timeStyle: "short", timeZone: "UTC" }));

function Daytime({ presenter, hud }: HudProps): JSX.Element {
  const [chosen, setChosen] = useState<number>();
  const second = chosen ?? Math.floor(presenter.day.value * secondsADay);
  const choose = (to: number): void => {
    setChosen(to);
    presenter.controls.act(Action.SetClock, to, Number(hud.timePasses));
  };
  return (
    <section class="stack">
      <label class="field">
        <h3>
          {t("tools.time")} <span class="soft">{hours.value.format(1000 * second)}</span>
        </h3>
        <input
          type="range"
          min={0}
          max={secondsADay - 900}
          step={900}
          value={second}
          disabled={hud.role === Role.Visitor}
          onInput={(event) => choose(event.currentTarget.valueAsNumber)}
        />
      </label>
      <Toggle
        label={t("tools.timePasses")}
        on={hud.timePasses}
        disabled={hud.role === Role.Visitor}
        onChange={(on) => presenter.controls.act(Action.SetClock, second, Number(on))}
      />
    </section>
  );
}

const panels = [
  ["map", "map"],
  ["clips", "copy"],
  ["plots", "flag"],
  ["history", "undo"],
  ["battle", "trophy"],
] as const;

export function Tools(props: HudProps): JSX.Element {
  const { controls } = props.presenter;
  const run: Run = (...action) => controls.actAndClose(...action);
  return (
    <Panel controls={controls} name="tools" wide>
      <div class="tool-row panel-row">
        {panels.map(([name, icon]) => (
          <Tool key={name} label={t(`key.${name}`)} icon={icon} onClick={() => controls.showPanel(name)} />
        ))}
      </div>
      <div class="tools">
        <Building {...props} run={run} />
        <Travel {...props} run={run} />
        <Daytime {...props} />
        <People {...props} />
      </div>
    </Panel>
  );
}
