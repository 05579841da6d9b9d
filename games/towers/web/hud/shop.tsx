// The bar under the board: coins, the castle's health, and a panel for whatever the player has in hand.

import type { JSX } from "preact";
import { Result } from "#generated/towers_generated";
import { PlayerAvatar } from "#web/engine/people";
import { formatNumber } from "#web/text/catalogue";
import { Button } from "#web/ui/button";
import { Icon } from "#web/ui/icon";
import { Coins, Picture } from "../pictures";
import type { HudState, PlayerState } from "../presenter";
import { seatColour } from "../scene/seats";
import { isActing, isRunning, isVersus, showsOwnBoard, sideName } from "../sides";
import { Hotkey } from "./hotkey";
import { t } from "./messages";
import { roomy } from "./screen-size";
import { Sends } from "./sends";
import { Aiming, Gifts, HeroPanel } from "./tool-panels";
import { Placing, Selected, seconds, TowerList } from "./tower-panels";

function Totals(hud: HudState): JSX.Element {
  const { matchInfo, status, controls } = hud;
  const own = controls && status.players.find(({ seat }) => seat === matchInfo.viewer);
  const income = own?.income ?? status.sides[status.shownSide]?.income ?? 0;
  return (
    <div class="totals">
      {own && (
        <output class="purse" aria-label={t("coins")} aria-live="off">
          <Coins amount={own.coins} />
        </output>
      )}
      {isVersus(hud) ? (
        <span
          class="score"
          title={t("tower.income", { count: income, seconds: seconds(matchInfo.paySeconds) })}
        >
          <span class="soft">{t("income")}</span> <b class="income">{`+${income}`}</b>
        </span>
      ) : (
        <span class="score">
          <span class="soft">{t("score")}</span> <b>{formatNumber(status.score)}</b>
        </span>
      )}
      <span class="castle">
        <Picture name="heart" />
        <progress aria-label={t("castle")} value={status.castle} max={matchInfo.castle} />
        <b>{status.castle}</b>
      </span>
    </div>
  );
}

function ShopPanel(hud: PlayerState): JSX.Element {
  const tool = hud.controls.tool.value;
  if (!tool) return hud.selection ? <Selected {...hud} selection={hud.selection} /> : <TowerList {...hud} />;
  switch (tool.kind) {
    case "build":
      return <Placing {...hud} kind={tool.choice} />;
    case "hero":
      return <HeroPanel {...hud} />;
    case "gift":
      return <Gifts {...hud} />;
    case "send":
      return roomy.value ? <TowerList {...hud} /> : <Sends {...hud} />;
    default:
      return <Aiming {...hud} tool={tool} />;
  }
}

/** For a versus player who looks at a rival's board, or whose castle has fallen. */
function Away(hud: HudState): JSX.Element {
  const { presenter, matchInfo, status } = hud;
  const own = status.sides[matchInfo.side];
  const isOut = own?.result !== Result.Open;
  return (
    <div class="shop-panel away" role="status">
      {isOut && <b>{t("out", { place: own?.place ?? 0, sides: status.sides.length })}</b>}
      {showsOwnBoard(hud) ? (
        <span>{t("out.look")}</span>
      ) : (
        <span class="looking">
          <Icon name="eye" /> <bdi class="clipped">{sideName(hud, status.shownSide)}</bdi>
        </span>
      )}
      {!isOut && (
        <Button look="primary wraps" onClick={() => presenter.look(matchInfo.side)}>
          {t("look.back")}
          {status.sides.length === 2 && <Hotkey action="look" />}
        </Button>
      )}
    </div>
  );
}

function Purses({ status }: HudState): JSX.Element {
  return (
    <ul class="purses" aria-label={t("allies")}>
      {status.players.map(({ seat, name, coins }) => (
        <li key={seat} style={{ "--seat": seatColour(seat) }}>
          <PlayerAvatar name={name} />
          <bdi class="clipped">{name}</bdi> <Coins amount={coins} />
        </li>
      ))}
    </ul>
  );
}

/** A watcher and a replay have no purse and nothing to buy, so they get each player's purse by name. */
export function Shop({ live, ...hud }: HudState & { live: boolean }): JSX.Element {
  const { matchInfo, controls, status } = hud;
  const seated = live && matchInfo.viewer >= 0;
  const player = controls && isActing(hud) ? { ...hud, controls } : undefined;
  return (
    <>
      {seated && status.players.length > 1 && <Purses {...hud} />}
      {player && isVersus(hud) && roomy.value && <Sends {...player} />}
      <footer class="shop">
        {!seated && live && (
          <p class="chip">
            <Icon name="eye" /> {t("watching")}
          </p>
        )}
        <Totals {...hud} />
        {!seated && <Purses {...hud} />}
        {player ? <ShopPanel {...player} /> : seated && isRunning(hud) && <Away {...hud} />}
      </footer>
    </>
  );
}
