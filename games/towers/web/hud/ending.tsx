import type { JSX, RenderableProps } from "preact";
import { Result } from "#generated/towers_generated";
import { api } from "#web/api/api";
import { links } from "#web/api/router";
import type { MatchProps } from "#web/engine/game";
import { Button } from "#web/ui/button";
import { StatList } from "#web/ui/stat-list";
import { toastError } from "#web/ui/toasts";
import { libraryLinks } from "../links";
import { Picture, Stars } from "../pictures";
import type { HudState } from "../presenter";
import { isVersus, sideName } from "../sides";
import { ToEditor } from "./caption";
import { t } from "./messages";
import { Report } from "./report";

function Verdict({ matchInfo, status }: HudState): JSX.Element {
  const won = status.result === Result.Won;
  const howFar =
    matchInfo.waves === 1
      ? ([t("enemiesLeft"), status.enemiesLeft] as const)
      : ([t("wave"), status.wave] as const);
  const figures = [
    [t("score"), status.score],
    won ? ([t("castle"), status.castle] as const) : howFar,
    [t("kills"), status.kills],
  ] as const;
  return (
    <div class="stack verdict">
      <h2>{t(won ? "won" : "lost")}</h2>
      {won && <Stars count={status.stars} />}
      <StatList of={figures} />
      {status.castleForStar > 0 && <p class="soft">{t("anotherStar", { castle: status.castleForStar })}</p>}
    </div>
  );
}

/** A press on a side shows its report. */
function Places(hud: HudState): JSX.Element {
  const { presenter, matchInfo, status } = hud;
  const own = status.sides[matchInfo.side];
  const ranked = [...status.sides.entries()].sort(([, a], [, b]) => a.place - b.place);
  const ownPlace = { place: own?.place ?? 0, sides: ranked.length };
  return (
    <div class="stack verdict">
      <h2>{!own ? t("over") : own.result === Result.Won ? t("won") : t("placed", ownPlace)}</h2>
      {status.secondsLeft === 0 && <p class="soft small">{t("timeUp")}</p>}
      <ol class="places" aria-label={t("places")}>
        {ranked.map(([side, { place, castle, income }]) => (
          <li key={side}>
            <button
              type="button"
              aria-pressed={side === status.shownSide}
              onClick={() => presenter.look(side)}
            >
              <b class="place">{place}</b> <bdi class="clipped">{sideName(hud, side)}</bdi>{" "}
              <span class="coins">
                <Picture name="heart" label={t("castle")} />
                {castle}
              </span>{" "}
              <span class="coins">
                <Picture name="icon-income" label={t("income")} />
                {`+${income}`}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}

type EndingProps = HudState & Pick<MatchProps, "playWith" | "pack">;

/** The leader takes the whole room on. A room that resumed a save is bound to its map, so another is opened. */
function NextMap({ presenter, matchInfo, status, playWith, pack }: EndingProps): JSX.Element {
  const { mode, nextMap: map, difficulty } = matchInfo;
  const sameRoom = presenter.sawStart ? playWith : undefined;
  const openRoom = async (): Promise<void> => {
    const { code } = await api.makeRoom("towers", { start: true, pack, options: { mode, map, difficulty } });
    location.hash = links.room(code);
  };
  const leavesOthers = !sameRoom && status.players.length > 1;
  return (
    <Button
      look={leavesOthers ? "accented" : "primary large onward"}
      onClick={() => (sameRoom ? sameRoom("map", map) : openRoom().catch(toastError))}
    >
      {t(leavesOthers ? "nextMapAlone" : "nextMap")}
    </Button>
  );
}

export function Ending({ children, playWith, pack, ...hud }: RenderableProps<EndingProps>): JSX.Element {
  const { matchInfo, status } = hud;
  const versus = isVersus(hud);
  const won = (versus ? (status.sides[matchInfo.side]?.result ?? Result.Won) : status.result) === Result.Won;
  const reports = matchInfo.mode !== "classic";
  return (
    <section class={["panel ending", won && "won", reports && "reporting"].filter(Boolean).join(" ")}>
      <div class="outcome">
        {versus ? <Places {...hud} /> : <Verdict {...hud} />}
        {reports && <Report {...hud} />}
      </div>
      <div class="stack onwards">
        {won && !versus && matchInfo.nextMap !== "" && <NextMap {...hud} playWith={playWith} pack={pack} />}
        {children}
        <div class="choices">
          <ToEditor matchInfo={matchInfo} />
          <a class="button" href={libraryLinks.home}>
            {t("allMaps")}
          </a>
        </div>
      </div>
    </section>
  );
}
