import type { JSX } from "preact";
import { Result } from "#generated/towers_generated";
import { Icon } from "#web/ui/icon";
import { Picture } from "../pictures";
import type { HudState } from "../presenter";
import { showsOwnBoard, sideName } from "../sides";
import { t } from "./messages";

/** A small live board for each rival, or for a watcher each side. A player's own takes the place of the one they look at. */
export function Rivals(hud: HudState): JSX.Element {
  const { presenter, matchInfo, status, controls, incoming } = hud;
  const seated = presenter.orders !== undefined && matchInfo.viewer >= 0;
  const listed = [...status.sides.keys()]
    .filter((side) => !seated || side !== matchInfo.side)
    .map((side) => (seated && !showsOwnBoard(hud) && side === status.shownSide ? matchInfo.side : side));
  const shape = `${matchInfo.board.columns} / ${matchInfo.board.rows}`;
  return (
    <nav
      class={listed.length > 4 ? "rivals many" : "rivals"}
      aria-label={t("rivals")}
      style={{ "--shape": shape }}
    >
      {listed.map((side) => {
        const { castle = 0, result, place = 0 } = status.sides[side] ?? {};
        const isOwn = seated && side === matchInfo.side;
        const name = isOwn ? t("look.own") : sideName(hud, side);
        const classes = [
          "rival",
          result === Result.Lost && "fallen",
          isOwn && "own",
          incoming?.side === side && "attacking",
        ];
        return (
          <button
            key={side}
            type="button"
            class={classes.filter(Boolean).join(" ")}
            aria-label={t("look.at", { name, castle })}
            aria-pressed={seated ? undefined : side === status.shownSide}
            onClick={() => presenter.look(side)}
          >
            <canvas
              ref={(canvas) => {
                presenter.sketches[side] = canvas;
              }}
            />
            <bdi class="clipped">{name}</bdi>
            <span class="state">
              {controls?.target.value === side && <Picture name="icon-send" />}
              {result === Result.Open ? (
                <>
                  <Picture name="heart" />
                  {castle}
                </>
              ) : (
                <>
                  {result === Result.Won && <Icon name="crown" />}
                  {result === Result.Lost && castle === 0 && <Icon name="skull" />}
                  {place > 0 && t("place", { place })}
                </>
              )}
            </span>
          </button>
        );
      })}
    </nav>
  );
}
