// The shop's panels for towers: those for sale, the one being placed, and the selected one.

import type { JSX } from "preact";
import { Targeting } from "#generated/towers_generated";
import { device } from "#web/engine/input/device";
import { formatNumber } from "#web/text/catalogue";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { Icon, IconButton } from "#web/ui/icon";
import type { Level, MatchInfo } from "../client";
import { numberActions } from "../keys";
import { branchName, kindAbout, kindName, t as kinds } from "../kinds/messages";
import { Coins, Picture, TowerPicture } from "../pictures";
import type { PlayerState, Selection } from "../presenter";
import { isVersus } from "../sides";
import { Hotkey } from "./hotkey";
import { t } from "./messages";
import { roomy } from "./screen-size";

export const seconds = (value: number): string => formatNumber(value, { maximumFractionDigits: 1 });

function statsOf(level: Level, { paySeconds }: MatchInfo): string {
  const { income, soldiers, slow, damage, boostDamage, boostRate, boostRange } = level;
  if (income > 0) return t("tower.income", { count: income, seconds: seconds(paySeconds) });
  if (soldiers > 0) return t("tower.soldiers", { count: soldiers });
  if (slow > 0) return t("tower.slows", { slow });
  if (damage > 0) return t("tower.damage", { damage, seconds: seconds(level.reloadSeconds) });
  const boosts = [
    boostDamage > 0 && t("tower.boostDamage", { percent: boostDamage }),
    boostRate > 0 && t("tower.boostRate", { percent: boostRate }),
    boostRange > 0 && t("tower.boostRange", { percent: boostRange }),
  ];
  return boosts.filter(Boolean).join(", ");
}

export function levelName({ towers }: MatchInfo, kind: number, level: number): string {
  const { id = "", levels = [] } = towers[kind] ?? {};
  const branch = levels[level]?.branch;
  if (branch) return branchName(id, branch);
  return levels.length > 1 ? t("tower.level", { name: kindName(id), level: level + 1 }) : kindName(id);
}

const aboutLevel = (id: string, level?: Level): string =>
  level?.branch ? kinds.named(`branch.about.${level.branch}`) : kindAbout(id);

export function TowerList(hud: PlayerState): JSX.Element {
  const { matchInfo, status, controls } = hud;
  const hasKeys = controls.tool.value === undefined;
  const long = matchInfo.towers.length > (matchInfo.mode === "classic" ? 6 : numberActions.length);
  return (
    <div class={long ? "shop-panel tower-list long" : "shop-panel tower-list"}>
      {matchInfo.towers.map(({ id, levels: [level] }, kind) => (
        <button
          key={id}
          type="button"
          class="tower-button"
          aria-label={t("tower.buy", { name: kindName(id), count: level?.price ?? 0 })}
          aria-disabled={!status.affordable[kind]}
          title={`${kindAbout(id)} ${level ? statsOf(level, matchInfo) : ""}`}
          onClick={() => controls.take({ kind: "build", choice: kind })}
        >
          <TowerPicture id={id} />
          <span class="label">
            <span class="name">{kindName(id)}</span> <Coins amount={level?.price ?? 0} />
          </span>
          {hasKeys && <Hotkey action={kind === numberActions.length ? "nextTower" : numberActions[kind]} />}
        </button>
      ))}
      {isVersus(hud) && !roomy.value && (
        <button
          type="button"
          class="tower-button opens-sends"
          onClick={() => controls.take({ kind: "send" })}
        >
          <Picture name="icon-send" />
          <span class="name">{t("send")}</span>
          <Hotkey action="send" />
        </button>
      )}
    </div>
  );
}

interface DescriptionProps {
  matchInfo: MatchInfo;
  kind: number;
  level: number;
  next?: Level;
}

function Description({ matchInfo, kind, level, next }: DescriptionProps): JSX.Element {
  const { id = "", levels = [] } = matchInfo.towers[kind] ?? {};
  const stats = levels[level];
  const [figures, nextFigures] = [stats, next].map((one) => one && statsOf(one, matchInfo));
  return (
    <div class="description">
      <TowerPicture id={id} art={stats?.art} />
      <p>
        <b>{levelName(matchInfo, kind, level)}</b>
        <span class="small stats">{figures}</span>
        {nextFigures && nextFigures !== figures ? (
          <span class="soft small">{t("tower.next", { figures: nextFigures })}</span>
        ) : (
          matchInfo.mode !== "classic" && <span class="soft small about">{aboutLevel(id, stats)}</span>
        )}
      </p>
    </div>
  );
}

export function Placing({ matchInfo, controls, kind }: PlayerState & { kind: number }): JSX.Element {
  const build = (): void => {
    controls.confirm();
    if (controls.tool.value === undefined) controls.cursor.put(undefined);
  };
  return (
    <div class="shop-panel">
      <Description matchInfo={matchInfo} kind={kind} level={0} />
      <div class="actions">
        {device.value === "touch" && (
          <Button look="primary" disabled={!controls.cursor.cell.value} onClick={build}>
            {t("tower.build")}
          </Button>
        )}
        <Button look="danger" onClick={() => controls.cancel()}>
          {shell("cancel")}
        </Button>
      </div>
    </div>
  );
}

type SelectedProps = PlayerState & { selection: Selection };

function Branches({ matchInfo, controls, selection, next }: SelectedProps & { next: Level[] }): JSX.Element {
  const id = matchInfo.towers[selection.kind]?.id ?? "";
  return (
    <div class="branches">
      {next.map((level, choice) => (
        <button
          key={level.branch}
          type="button"
          class="branch"
          aria-disabled={!selection.mayUpgrade[choice]}
          title={statsOf(level, matchInfo)}
          onClick={() => controls.upgrade(choice)}
        >
          <TowerPicture id={id} art={level.art} />
          <b>{branchName(id, level.branch)}</b> <Coins amount={level.price} />{" "}
          <span class="job">{aboutLevel(id, level)}</span>
          <Hotkey action={choice === 0 ? "upgrade" : "branch"} />
        </button>
      ))}
    </div>
  );
}

export function Selected(props: SelectedProps): JSX.Element {
  const { matchInfo, controls, selection } = props;
  const { kind, level, refund, targeting, mayUpgrade, maySell, mayAim, mayRally } = selection;
  const levels = matchInfo.towers[kind]?.levels ?? [];
  const next = levels[level]?.next.flatMap((place) => levels[place] ?? []) ?? [];
  const only = next.length === 1 ? next[0] : undefined;
  return (
    <div class={next.length > 1 ? "shop-panel selected branching" : "shop-panel selected"}>
      <Description matchInfo={matchInfo} kind={kind} level={level} next={only} />
      {next.length > 1 && <Branches {...props} next={next} />}
      <div class="actions">
        {only && (
          <button
            type="button"
            class="button primary action"
            aria-disabled={!mayUpgrade[0]}
            title={statsOf(only, matchInfo)}
            onClick={() => controls.upgrade()}
          >
            {t("key.upgrade")} <Coins amount={only.price} />
            <Hotkey action="upgrade" />
          </button>
        )}
        {mayAim && (
          <Button look="action" onClick={() => controls.aimNext()}>
            {t("tower.target")}{" "}
            <span class="value">
              <Icon name="eye" /> {t.named(`targeting.${Targeting[targeting]}`)}
            </span>
            <Hotkey action="aim" />
          </Button>
        )}
        {mayRally && (
          <Button look="action" onClick={() => controls.take({ kind: "rally" })}>
            {t("rally")} <Picture name="icon-flag" />
            <Hotkey action="rally" />
          </Button>
        )}
        {maySell && (
          <Button look="action" onClick={() => controls.sell()}>
            {t("key.sell")} <Coins amount={refund} />
            <Hotkey action="sell" />
          </Button>
        )}
      </div>
      <IconButton icon="close" label={shell("close")} onClick={() => controls.cancel()} />
    </div>
  );
}
