// Under the board: the purses, the castle, and the towers for sale or the one in hand.

import type { JSX } from "preact";
import { Result, Targeting } from "#generated/towers_generated";
import { palette } from "#web/base/preferences";
import { device } from "#web/engine/input/device";
import { KeyBadge } from "#web/engine/input/key-badge";
import { formatNumber } from "#web/text/catalogue";
import { t as shell } from "#web/text/messages";
import { Icon, IconButton } from "#web/ui/icon";
import type { Level, MatchInfo } from "../client";
import { bindings, type Commander, towerActions } from "../commander";
import { t } from "../messages";
import { Coins, Picture, TowerPicture } from "../pictures";
import type { Selection, Shown } from "../presenter";

type Counter = Shown & { commander: Commander };

const seconds = (value: number): string => formatNumber(value, { maximumFractionDigits: 1 });

function figuresOf(level: Level, { paySeconds }: MatchInfo): string {
  if (level.income > 0) return t("tower.income", { count: level.income, seconds: seconds(paySeconds) });
  const values = { damage: level.damage, seconds: seconds(level.reloadSeconds), slow: level.slow };
  return t(level.slow > 0 ? "tower.slows" : "tower.damage", values);
}

function Ledger({ matchInfo, status }: Shown): JSX.Element {
  const own = status.players.find(({ seat }) => seat === matchInfo.viewer) ?? status.players[0];
  return (
    <div class="ledger">
      <output class="purse" aria-label={t("coins")} aria-live="off">
        <Coins amount={own?.coins ?? 0} />
      </output>
      <span class="score">
        <span class="soft">{t("score")}</span> <b>{formatNumber(status.score)}</b>
      </span>
      <span class="castle">
        <Picture name="heart" />
        <progress aria-label={t("unit.castle")} value={status.castle} max={matchInfo.castle} />
        <b>{status.castle}</b>
      </span>
    </div>
  );
}

function Wares({ matchInfo, status, commander }: Counter): JSX.Element {
  return (
    <div class="counter wares">
      {matchInfo.towers.map(({ id, levels: [level] }, kind) => {
        const action = towerActions[kind];
        return (
          <button
            key={id}
            type="button"
            class="ware"
            aria-label={t("tower.buy", { name: t.named(`unit.${id}`), count: level?.price ?? 0 })}
            aria-disabled={!status.affordable[kind]}
            title={`${t.named(`about.${id}`)} ${level ? figuresOf(level, matchInfo) : ""}`}
            onClick={() => commander.choose(kind)}
          >
            <TowerPicture id={id} />
            <span class="label">
              <span class="name">{t.named(`unit.${id}`)}</span> <Coins amount={level?.price ?? 0} />
            </span>
            {action && device.value === "keyboard" && <KeyBadge label={bindings.label(action)} />}
          </button>
        );
      })}
    </div>
  );
}

function Description({
  matchInfo,
  kind,
  level,
  next,
}: {
  matchInfo: MatchInfo;
  kind: number;
  level: number;
  next?: Level;
}): JSX.Element {
  const { id = "", levels = [] } = matchInfo.towers[kind] ?? {};
  const name = t.named(`unit.${id}`);
  const stats = levels[level];
  return (
    <div class="description">
      <TowerPicture id={id} level={level} />
      <p>
        <b>{levels.length > 1 ? t("tower.level", { name, level: level + 1 }) : name}</b>
        <span class="small">{stats && figuresOf(stats, matchInfo)}</span>
        {next ? (
          <span class="soft small">{t("tower.next", { figures: figuresOf(next, matchInfo) })}</span>
        ) : (
          matchInfo.mode !== "classic" && <span class="soft small about">{t.named(`about.${id}`)}</span>
        )}
      </p>
    </div>
  );
}

function Placing({ matchInfo, commander, kind }: Counter & { kind: number }): JSX.Element {
  const build = (): void => {
    commander.confirm();
    if (commander.placing.value === undefined) commander.cursor.value = undefined;
  };
  return (
    <div class="counter">
      <Description matchInfo={matchInfo} kind={kind} level={0} />
      <div class="deeds">
        {device.value === "touch" && (
          <button type="button" class="button primary" disabled={!commander.cursor.value} onClick={build}>
            {t("tower.build")}
          </button>
        )}
        <button type="button" class="button danger" onClick={() => commander.cancel()}>
          {shell("cancel")}
        </button>
      </div>
    </div>
  );
}

function Selected({ matchInfo, commander, selection }: Counter & { selection: Selection }): JSX.Element {
  const { kind, level, refund, targeting, mayUpgrade, maySell, mayAim } = selection;
  const next = matchInfo.towers[kind]?.levels[level + 1];
  return (
    <div class="counter selected">
      <Description matchInfo={matchInfo} kind={kind} level={level} next={next} />
      <div class="deeds">
        {next && (
          <button
            type="button"
            class="button primary deed"
            aria-disabled={!mayUpgrade}
            title={figuresOf(next, matchInfo)}
            onClick={() => commander.upgrade()}
          >
            {t("key.upgrade")} <Coins amount={next.price} />
          </button>
        )}
        {mayAim && (
          <button type="button" class="button deed" onClick={() => commander.aimNext()}>
            {t("tower.target")}{" "}
            <span class="value">
              <Icon name="eye" /> {t.named(`targeting.${Targeting[targeting]}`)}
            </span>
          </button>
        )}
        {maySell && (
          <button type="button" class="button deed" onClick={() => commander.sell()}>
            {t("key.sell")} <Coins amount={refund} />
          </button>
        )}
        <IconButton icon="close" label={shell("close")} onClick={() => commander.cancel()} />
      </div>
    </div>
  );
}

function Trade(counter: Counter): JSX.Element {
  const kind = counter.commander.placing.value;
  if (kind !== undefined) return <Placing {...counter} kind={kind} />;
  return counter.selection ? <Selected {...counter} selection={counter.selection} /> : <Wares {...counter} />;
}

export function Shop(shown: Shown): JSX.Element {
  const { commander, status } = shown;
  return (
    <>
      <footer class="shop">
        <Ledger {...shown} />
        {commander && status.result === Result.Open && <Trade {...shown} commander={commander} />}
      </footer>
      {status.players.length > 1 && (
        <ul class="allies" aria-label={t("allies")}>
          {status.players.map(({ seat, name, coins }) => (
            <li key={seat} style={{ "--seat": palette.value.players[seat] }}>
              <bdi class="clipped">{name}</bdi> <Coins amount={coins} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
