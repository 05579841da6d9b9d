// Who changed a block, rollbacks and snapshots.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Action, Role } from "#generated/voxel_generated";
import { clamp } from "#web/base/clamp";
import { device } from "#web/engine/input/device";
import { KeyList } from "#web/engine/input/help";
import { formatNumber } from "#web/text/catalogue";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { Toggle } from "#web/ui/toggle";
import { blockName } from "../blocks/names";
import { t } from "../messages";
import { keys } from "../preferences";
import { NameForm } from "./name-form";
import { type HudProps, Panel, RemoveRecord, timeText } from "./panel";

/** So that it fits the message, in seconds. */
const mostMinutes = 30_000_000;

function BlockHistory({ presenter: { controls, reports }, world }: HudProps): JSX.Element {
  useEffect(() => {
    reports.history.value = undefined;
    controls.act(Action.AskHistory);
  }, []);
  const history = reports.history.value;
  const nameOf = (item: number): string =>
    blockName(world.scenery.items.find(({ id }) => id === item)?.title ?? "water");
  return (
    <section class="stack">
      <h3>{history ? t("history.of", { ...history.at }) : shell("loading")}</h3>
      {history?.changes.length === 0 && <p class="soft small">{t("history.none")}</p>}
      <ul class="entries">
        {history?.changes.map(({ by, time, before, after }, place) => (
          <li key={place} class="entry">
            <img class="block" src={world.art.icon(after || before)} alt="" />
            <span class="entry-text">
              <span>
                {t(after ? "history.placed" : "history.removed", {
                  name: reports.nameOf(by),
                  block: nameOf(after || before),
                })}
              </span>
              <span class="soft small">{timeText(time)}</span>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function RollbackForm({
  presenter: { controls, reports },
  inBox,
}: HudProps & { inBox: boolean }): JSX.Element {
  const [choice, setChoice] = useState({ player: "0", from: "", to: "" });
  const seconds = (typed: string): number => 60 * Math.round(clamp(Number(typed) || 0, 0, mostMinutes));
  const preview = (event: Event): void => {
    event.preventDefault();
    const action = inBox ? Action.PreviewRollbackInBox : Action.PreviewRollback;
    controls.actAndClose(action, Number(choice.player), seconds(choice.from), seconds(choice.to));
  };
  const minutes = (key: "from" | "to"): JSX.Element => (
    <label class="field">
      <span>{t(`rollback.${key}`)}</span>
      <input
        inputMode="numeric"
        pattern="\s*\d*\s*"
        maxLength={8}
        placeholder={t(`rollback.${key}Empty`)}
        value={choice[key]}
        onInput={(event) => setChoice({ ...choice, [key]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <form class="stack" onSubmit={preview}>
      <label class="field">
        <span>{t("rollback.whose")}</span>
        <select
          class="button"
          value={choice.player}
          onChange={(event) => setChoice({ ...choice, player: event.currentTarget.value })}
        >
          <option value="0">{t("rollback.everybody")}</option>
          {reports.directory.value?.players.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <div class="row">
        {minutes("from")}
        {minutes("to")}
      </div>
      <button type="submit" class="button primary">
        {t("rollback.preview")}
      </button>
    </form>
  );
}

function Snapshots({
  presenter: { controls, reports },
  hud,
  inBox,
}: HudProps & { inBox: boolean }): JSX.Element {
  return (
    <section class="stack">
      <h3>{t("snapshots")}</h3>
      <NameForm
        label={t("snapshots.name")}
        action={t("snapshots.take")}
        onSubmit={(name) => controls.act(Action.TakeSnapshot, 0, 0, 0, name)}
      />
      <ul class="entries">
        {reports.directory.value?.snapshots.map(({ id, name, takenAt }) => (
          <li key={id} class="entry">
            <span class="entry-text">
              <bdi class="clipped">{name}</bdi>
              <span class="soft small">{timeText(takenAt)}</span>
            </span>
            <Button onClick={() => controls.actAndClose(Action.PreviewSnapshot, id, Number(inBox))}>
              {t("snapshots.restore")}
            </Button>
            {hud.role === Role.Owner && (
              <RemoveRecord
                controls={controls}
                id={id}
                question={t("snapshots.delete")}
                text={t("snapshots.deleteText", { name })}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What a rollback would do, while its preview shows. Without `buttons`, it names the key that leads to them. */
export function RollbackChoice({ presenter, buttons }: HudProps & { buttons: boolean }): JSX.Element | null {
  const { controls, reports } = presenter;
  const preview = reports.rollback.value;
  if (!preview) return null;
  const { x = 0, y = 0, z = 0 } = preview.nearest[0] ?? {};
  const cancel = (): void => {
    reports.rollback.value = undefined;
    controls.showPanel();
  };
  const apply = (): void => {
    controls.act(Action.ApplyRollback);
    cancel();
  };
  return (
    <section class="note stack" role="status">
      <strong>{t("rollback.count", { blocks: formatNumber(preview.blocks) })}</strong>
      <p class={preview.isPartial ? "small" : "small legend"}>
        {t(preview.isPartial ? "rollback.partial" : "rollback.marks")}
      </p>
      {buttons ? (
        <div class="tool-row">
          <Button look="primary" onClick={apply}>
            {t("rollback")}
          </Button>
          <Button onClick={() => controls.actAndClose(Action.TeleportToGround, x, y, z - 4)}>
            {t("friends.join")}
          </Button>
          <Button onClick={cancel}>{shell("cancel")}</Button>
        </div>
      ) : (
        <KeyList rows={[[keys.label("history"), t("rollback.decide")]]} />
      )}
    </section>
  );
}

export function RollbackNote(props: HudProps): JSX.Element | null {
  if (props.presenter.controls.panel.value === "history") return null;
  return <RollbackChoice {...props} buttons={device.value === "touch"} />;
}

export function HistoryPanel(props: HudProps): JSX.Element {
  const { presenter, hud } = props;
  const [wantsBox, setWantsBox] = useState(true);
  const inBox = wantsBox && hud.corners === 2;
  const moderates = hud.role >= Role.Moderator;
  if (presenter.reports.rollback.value)
    return (
      <Panel controls={presenter.controls} name="history">
        <RollbackChoice {...props} buttons />
      </Panel>
    );
  return (
    <Panel controls={presenter.controls} name="history" wide={moderates}>
      <div class="tools">
        <BlockHistory {...props} />
        {moderates && (
          <section class="stack">
            <h3>{t("rollback")}</h3>
            <Toggle
              label={t("rollback.inBox")}
              on={inBox}
              disabled={hud.corners < 2}
              onChange={setWantsBox}
            />
            <RollbackForm {...props} inBox={inBox} />
            <Snapshots {...props} inBox={inBox} />
          </section>
        )}
      </div>
    </Panel>
  );
}
