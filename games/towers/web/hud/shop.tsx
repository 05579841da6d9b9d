// The bar under the board: coins, the castle's health, and the towers for sale or the selected one.

import type { JSX } from "preact";
import { Result, Targeting } from "#generated/towers_generated";
import { palette } from "#web/base/preferences";
import { device } from "#web/engine/input/device";
import { KeyBadge } from "#web/engine/input/key-badge";
import { PlayerAvatar } from "#web/engine/people";
import { formatNumber } from "#web/text/catalogue";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { Icon, IconButton } from "#web/ui/icon";
import type { Level, MatchInfo } from "../client";
import { bindings, type Controls, towerActions } from "../controls";
import { t } from "../messages";
import { Coins, Picture, TowerPicture } from "../pictures";
import type { HudState, Selection } from "../presenter";

type ShopProps = HudState & { controls: Controls };

const seconds = (value: number): string => formatNumber(value, { maximumFractionDigits: 1 });

function statsOf(level: Level, { paySeconds }: MatchInfo): string {
  if (level.income > 0) return t("tower.income", { count: level.income, seconds: seconds(paySeconds) });
  const values = { damage: level.damage, seconds: seconds(level.reloadSeconds), slow: level.slow };
  return t(level.slow > 0 ? "tower.slows" : "tower.damage", values);
}

function Totals({ matchInfo, status }: HudState): JSX.Element {
  const own = status.players.find(({ seat }) => seat === matchInfo.viewer);
  return (
    <div class="totals">
      {own && (
        <output class="purse" aria-label={t("coins")} aria-live="off">
          <Coins amount={own.coins} />
        </output>
      )}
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

function TowerList({ matchInfo, status, controls }: ShopProps): JSX.Element {
  return (
    <div
      class={
        matchInfo.towers.length > towerActions.length ? "shop-panel tower-list long" : "shop-panel tower-list"
      }
    >
      {matchInfo.towers.map(({ id, levels: [level] }, kind) => {
        const action = kind === towerActions.length ? "nextTower" : towerActions[kind];
        return (
          <button
            key={id}
            type="button"
            class="tower-button"
            aria-label={t("tower.buy", { name: t.named(`unit.${id}`), count: level?.price ?? 0 })}
            aria-disabled={!status.affordable[kind]}
            title={`${t.named(`about.${id}`)} ${level ? statsOf(level, matchInfo) : ""}`}
            onClick={() => controls.choose(kind)}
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

interface DescriptionProps {
  matchInfo: MatchInfo;
  kind: number;
  level: number;
  next?: Level;
}

function Description({ matchInfo, kind, level, next }: DescriptionProps): JSX.Element {
  const { id = "", levels = [] } = matchInfo.towers[kind] ?? {};
  const name = t.named(`unit.${id}`);
  const stats = levels[level];
  return (
    <div class="description">
      <TowerPicture id={id} level={level} />
      <p>
        <b>{levels.length > 1 ? t("tower.level", { name, level: level + 1 }) : name}</b>
        <span class="small">{stats && statsOf(stats, matchInfo)}</span>
        {next ? (
          <span class="soft small">{t("tower.next", { figures: statsOf(next, matchInfo) })}</span>
        ) : (
          matchInfo.mode !== "classic" && <span class="soft small about">{t.named(`about.${id}`)}</span>
        )}
      </p>
    </div>
  );
}

function Placing({ matchInfo, controls, kind }: ShopProps & { kind: number }): JSX.Element {
  const build = (): void => {
    controls.confirm();
    if (controls.placing.value === undefined) controls.cursor.value = undefined;
  };
  return (
    <div class="shop-panel">
      <Description matchInfo={matchInfo} kind={kind} level={0} />
      <div class="actions">
        {device.value === "touch" && (
          <Button look="primary" disabled={!controls.cursor.value} onClick={build}>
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

function Selected({ matchInfo, controls, selection }: ShopProps & { selection: Selection }): JSX.Element {
  const { kind, level, refund, targeting, mayUpgrade, maySell, mayAim } = selection;
  const next = matchInfo.towers[kind]?.levels[level + 1];
  return (
    <div class="shop-panel selected">
      <Description matchInfo={matchInfo} kind={kind} level={level} next={next} />
      <div class="actions">
        {next && (
          <button
            type="button"
            class="button primary action"
            aria-disabled={!mayUpgrade}
            title={statsOf(next, matchInfo)}
            onClick={() => controls.upgrade()}
          >
            {t("key.upgrade")} <Coins amount={next.price} />
          </button>
        )}
        {mayAim && (
          <Button look="action" onClick={() => controls.aimNext()}>
            {t("tower.target")}{" "}
            <span class="value">
              <Icon name="eye" /> {t.named(`targeting.${Targeting[targeting]}`)}
            </span>
          </Button>
        )}
        {maySell && (
          <Button look="action" onClick={() => controls.sell()}>
            {t("key.sell")} <Coins amount={refund} />
          </Button>
        )}
      </div>
      <IconButton icon="close" label={shell("close")} onClick={() => controls.cancel()} />
    </div>
  );
}

function ShopPanel(props: ShopProps): JSX.Element {
  const kind = props.controls.placing.value;
  if (kind !== undefined) return <Placing {...props} kind={kind} />;
  return props.selection ? <Selected {...props} selection={props.selection} /> : <TowerList {...props} />;
}

function Purses({ status }: HudState): JSX.Element {
  return (
    <ul class="purses" aria-label={t("allies")}>
      {status.players.map(({ seat, name, coins }) => (
        <li key={seat} style={{ "--seat": palette.value.players[seat] }}>
          <PlayerAvatar name={name} />
          <bdi class="clipped">{name}</bdi> <Coins amount={coins} />
        </li>
      ))}
    </ul>
  );
}

/** A watcher and a replay have no purse and nothing to buy, so they get each player's purse by name. */
export function Shop({ live, ...hud }: HudState & { live: boolean }): JSX.Element {
  const { controls, status } = hud;
  return (
    <>
      {controls && status.players.length > 1 && <Purses {...hud} />}
      <footer class="shop">
        {!controls && live && (
          <p class="chip">
            <Icon name="eye" /> {t("watching")}
          </p>
        )}
        <Totals {...hud} />
        {!controls && <Purses {...hud} />}
        {controls && status.result === Result.Open && <ShopPanel {...hud} controls={controls} />}
      </footer>
    </>
  );
}
