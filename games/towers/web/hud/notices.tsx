// What is laid over the board: advice, the pause, and the end.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Result } from "#generated/towers_generated";
import { stored } from "#web/base/stored";
import { device } from "#web/engine/input/device";
import { Figures } from "#web/ui/figures";
import { Icon } from "#web/ui/icon";
import { bindings } from "../commander";
import { libraryLinks, underTest } from "../links";
import { t } from "../messages";
import { describeEnemy, Stars } from "../pictures";
import type { Shown } from "../presenter";

/** The lessons that this browser has been through, and the enemies that it has been told of. */
const learnt = stored<string[]>("towers.learnt", []);

const wants = (lesson: string): boolean => !learnt.value.includes(lesson);

function learn(lesson: string | undefined): void {
  if (lesson && wants(lesson)) learnt.value = [...learnt.value, lesson];
}

function strangerIn({ matchInfo, status }: Shown): string | undefined {
  return status.nextWave.map(({ kind }) => matchInfo.enemies[kind]?.id).find((id) => id && wants(id));
}

/** The most pressing first. */
function adviceFor(shown: Shown): string | undefined {
  const { matchInfo, status, hasTowers, tooFar, commander } = shown;
  const touch = device.value === "touch";
  const classic = matchInfo.mode === "classic";
  if (!commander) return status.paused ? t("paused.watching") : undefined;
  if (tooFar && !hasTowers) return t(touch ? "coach.pinch" : "coach.wheel");
  if (wants("build") && !hasTowers) {
    if (commander.placing.value === undefined) return t(classic ? "coach.income" : "coach.pick");
    return t(touch ? "coach.tap" : "coach.click", { key: bindings.label("confirm") });
  }
  if (status.paused) return t("paused");
  const stranger = status.wave > 0 && status.restSeconds >= 0 && strangerIn(shown);
  if (stranger) return t("coach.enemy", { about: describeEnemy(stranger) });
  return wants("upgrade") && hasTowers && !classic ? t("coach.upgrade") : undefined;
}

/** Classic's enemies come at once, so a newcomer who plays alone has it paused until their first tower. */
function useFirstPause({ matchInfo, status, hasTowers, commander }: Shown): void {
  const holding = useRef(false);
  useEffect(() => {
    holding.current =
      wants("build") && !hasTowers && matchInfo.mode === "classic" && status.players.length === 1;
    if (holding.current) commander?.pause(true);
  }, []);
  useEffect(() => {
    if (holding.current && hasTowers) commander?.pause(false);
    holding.current &&= !hasTowers;
  }, [hasTowers]);
}

export function Coach(shown: Shown): JSX.Element | null {
  useFirstPause(shown);
  const passed = shown.selection?.maySell ? "upgrade" : undefined;
  useEffect(() => learn(passed), [passed]);
  useEffect(() => learn(shown.hasTowers ? "build" : undefined), [shown.hasTowers]);
  // An enemy is known once the wave that was announced with it has begun.
  const stranger = useRef<string>();
  useEffect(() => {
    learn(stranger.current);
    stranger.current = strangerIn(shown);
  }, [shown.status.wave]);
  const advice = adviceFor(shown);
  return advice ? (
    <p key={advice} class={shown.hasTowers && !shown.status.paused ? "coach passing" : "coach"} role="status">
      {advice}
    </p>
  ) : null;
}

/** In a game that the editor started. */
export function ToEditor({ matchInfo }: Pick<Shown, "matchInfo">): JSX.Element | null {
  const tested = underTest.value;
  if (tested?.text !== matchInfo.board.text) return null;
  return (
    <a class="button to-editor" href={libraryLinks.editor(tested.document)} aria-label={t("editor.back")}>
      <Icon name="pencil" /> <span class="words">{t("editor.back")}</span>
    </a>
  );
}

export function Ending({
  matchInfo,
  status,
  children,
}: Shown & { children: ComponentChildren }): JSX.Element {
  const won = status.result === Result.Won;
  // The next map is another room, so friends are not urged to it.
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
      <h2>{t(won ? "won" : "lost")}</h2>
      {won && <Stars count={status.stars} />}
      <Figures of={figures} />
      {status.castleForStar > 0 && <p class="soft">{t("anotherStar", { castle: status.castleForStar })}</p>}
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
    </section>
  );
}
