// Tutorial hints, the pause notice and the result.

import type { JSX, RenderableProps } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Result } from "#generated/towers_generated";
import { stored } from "#web/base/stored";
import { device } from "#web/engine/input/device";
import { Icon } from "#web/ui/icon";
import { StatList } from "#web/ui/stat-list";
import { bindings } from "../controls";
import { libraryLinks, underTest } from "../links";
import { t } from "../messages";
import { describeEnemy, Stars } from "../pictures";
import type { HudState } from "../presenter";

/** The hints that this browser has completed, and the enemies that have been introduced. */
const learnt = stored<string[]>("towers.learnt", []);

const wants = (lesson: string): boolean => !learnt.value.includes(lesson);

function learn(lesson: string | undefined): void {
  if (lesson && wants(lesson)) learnt.value = [...learnt.value, lesson];
}

function newEnemyIn({ matchInfo, status }: HudState): string | undefined {
  return status.nextWave.map(({ kind }) => matchInfo.enemies[kind]?.id).find((id) => id && wants(id));
}

/** In order of priority. */
function adviceFor(hud: HudState): string | undefined {
  const { matchInfo, status, hasTowers, tooFar, controls } = hud;
  const touch = device.value === "touch";
  const classic = matchInfo.mode === "classic";
  if (!controls) return status.paused ? t("paused.watching") : undefined;
  if (tooFar && !hasTowers) return t(touch ? "coach.pinch" : "coach.wheel");
  if (wants("build") && !hasTowers) {
    if (controls.placing.value === undefined) return t(classic ? "coach.income" : "coach.pick");
    return t(touch ? "coach.tap" : "coach.click", { key: bindings.label("confirm") });
  }
  if (status.paused) return t("paused");
  const newEnemy = status.wave > 0 && status.restSeconds >= 0 && newEnemyIn(hud);
  if (newEnemy) return t("coach.enemy", { about: describeEnemy(newEnemy) });
  return wants("upgrade") && hasTowers && !classic ? t("coach.upgrade") : undefined;
}

/** Classic's enemies come at once, so a newcomer who plays alone has it paused until their first tower. */
function useFirstPause({ matchInfo, status, hasTowers, controls }: HudState): void {
  const holding = useRef(false);
  useEffect(() => {
    holding.current =
      wants("build") && !hasTowers && matchInfo.mode === "classic" && status.players.length === 1;
    if (holding.current) controls?.pause(true);
  }, []);
  useEffect(() => {
    if (holding.current && hasTowers) controls?.pause(false);
    holding.current &&= !hasTowers;
  }, [hasTowers]);
}

export function Tutorial(hud: HudState): JSX.Element | null {
  useFirstPause(hud);
  const passed = hud.selection?.maySell ? "upgrade" : undefined;
  useEffect(() => learn(passed), [passed]);
  useEffect(() => learn(hud.hasTowers ? "build" : undefined), [hud.hasTowers]);
  // An enemy is known once the wave that was announced with it has begun.
  const newEnemy = useRef<string>();
  useEffect(() => {
    learn(newEnemy.current);
    newEnemy.current = newEnemyIn(hud);
  }, [hud.status.wave]);
  const advice = adviceFor(hud);
  if (!advice) return null;
  const passing = hud.hasTowers && !hud.status.paused;
  return (
    <p key={advice} class={passing ? "tutorial passing" : "tutorial"} role="status">
      {advice}
    </p>
  );
}

/** In a game that the editor started. */
export function ToEditor({ matchInfo }: Pick<HudState, "matchInfo">): JSX.Element | null {
  const tested = underTest.value;
  if (tested?.text !== matchInfo.board.text) return null;
  return (
    <a class="button to-editor" href={libraryLinks.editor(tested.document)} aria-label={t("editor.back")}>
      <Icon name="pencil" /> <span class="words">{t("editor.back")}</span>
    </a>
  );
}

export function Ending({ matchInfo, status, children }: RenderableProps<HudState>): JSX.Element {
  const won = status.result === Result.Won;
  // The next map opens another room, so it is not the primary button in co-op.
  const alone = status.players.length === 1;
  const howFar =
    matchInfo.waves === 1
      ? ([t("enemiesLeft"), status.enemiesLeft] as const)
      : ([t("wave"), status.wave] as const);
  const figures = [
    [t("score"), status.score],
    won ? ([t("unit.castle"), status.castle] as const) : howFar,
    [t("tally.kills"), status.kills],
  ] as const;
  return (
    <section class={won ? "panel ending won" : "panel ending"}>
      <div class="stack verdict">
        <h2>{t(won ? "won" : "lost")}</h2>
        {won && <Stars count={status.stars} />}
        <StatList of={figures} />
        {status.castleForStar > 0 && <p class="soft">{t("anotherStar", { castle: status.castleForStar })}</p>}
      </div>
      <div class="stack">
        {won && matchInfo.nextMap !== "" && (
          <a
            class={alone ? "button primary large onward" : "button accented"}
            href={libraryLinks.level(matchInfo.nextMap)}
          >
            {t("nextMap")}
          </a>
        )}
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
