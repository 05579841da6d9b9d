// The strip above the board: the map's name, or over it a refusal, a hint or an enemy's card.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { device } from "#web/engine/input/device";
import { Icon } from "#web/ui/icon";
import { bindings } from "../keys";
import { t as kinds } from "../kinds/messages";
import { libraryLinks, underTest } from "../links";
import { mapName } from "../map-name";
import type { HudState } from "../presenter";
import { isActing, isRunning, isVersus, sideName } from "../sides";
import { EnemyCard } from "./enemy-card";
import { learn, wants } from "./lessons";
import { t } from "./messages";

const hintMs = 9000;

function describeDevice({ matchInfo }: HudState, power: number | undefined): string | undefined {
  const id = matchInfo.powers[power ?? -1]?.id;
  if (!id) return undefined;
  const words = { name: kinds.named(`power.${id}`), about: kinds.named(`power.about.${id}`) };
  return t(device.value === "touch" ? "coach.tapDevice" : "coach.clickDevice", words);
}

/** What the player needs before they can do anything. */
function firstSteps({ matchInfo, hasTowers, tooFar, controls }: HudState): string | undefined {
  const touch = device.value === "touch";
  if (!controls || hasTowers) return undefined;
  if (tooFar) return t(touch ? "coach.pinch" : "coach.wheel");
  if (!wants("build")) return undefined;
  if (controls.tool.value?.kind === "build")
    return t(touch ? "coach.tap" : "coach.click", { key: bindings.label("confirm") });
  return t(matchInfo.mode === "classic" ? "coach.income" : "coach.pick");
}

/** The first hint that applies, of those that this browser has not had. */
function hintFor(hud: HudState): [lesson: string, text: string] | undefined {
  const { matchInfo, status, hasTowers } = hud;
  if (!isActing(hud) || !hasTowers || matchInfo.mode === "classic") return undefined;
  const readyDevice = status.wave > 0 && describeDevice(hud, hud.readyDevice);
  const hints: [string, string | false | undefined][] = [
    ["send", isVersus(hud) && t("coach.send")],
    ["upgrade", t("coach.upgrade")],
    ["hero", matchInfo.heroes.length > 0 && t("coach.hero")],
    ["spell", matchInfo.spells.length > 0 && status.wave > 0 && t("coach.spell")],
    [`device.${matchInfo.powers[hud.readyDevice ?? -1]?.id}`, readyDevice],
  ];
  return hints.find((hint): hint is [string, string] => Boolean(hint[1]) && wants(hint[0]));
}

/** It is done with once there has been time to read it. */
function Hint({ lesson, text }: { lesson: string; text: string }): JSX.Element {
  useEffect(() => {
    const timer = setTimeout(() => learn(lesson), hintMs);
    return () => clearTimeout(timer);
  }, [lesson]);
  return <Tip text={text} />;
}

function Tip({ text }: { text: string }): JSX.Element {
  return (
    <p key={text} class="tutorial" role="status">
      {text}
    </p>
  );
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

/** In order of priority. */
function Tutorial(hud: HudState): JSX.Element | null {
  const { presenter, status, controls } = hud;
  useFirstPause(hud);
  const passed = hud.selection?.maySell ? "upgrade" : controls?.tool.value?.kind;
  useEffect(() => learn(passed === "build" ? undefined : passed), [passed]);
  useEffect(() => learn(hud.hasTowers && controls ? "build" : undefined), [hud.hasTowers]);
  const cards = presenter.introductions.cards.value;
  const urgent =
    presenter.orders?.notice.value ??
    describeDevice(hud, hud.pointedDevice) ??
    (cards?.asked || (cards && status.wave > 0) ? undefined : firstSteps(hud));
  if (urgent) return <Tip text={urgent} />;
  if (cards) return <EnemyCard {...hud} />;
  if (status.paused) return <Tip text={t(controls ? "paused" : "paused.watching")} />;
  const hint = hintFor(hud);
  return hint ? <Hint lesson={hint[0]} text={hint[1]} /> : null;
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

export function Caption({ coaches, ...hud }: HudState & { coaches: boolean }): JSX.Element {
  const { matchInfo, status } = hud;
  const title = [
    mapName(matchInfo.board),
    matchInfo.mode === "campaign" && kinds.named(`difficulty.${matchInfo.difficulty}`),
    isVersus(hud) && sideName(hud, status.shownSide),
  ];
  return (
    <div class="caption">
      {coaches && <ToEditor {...hud} />}
      <div class="caption-text">
        <bdi class="soft small clipped">{title.filter(Boolean).join(" · ")}</bdi>
        {coaches ? <Tutorial {...hud} /> : isRunning(hud) && <EnemyCard {...hud} />}
      </div>
    </div>
  );
}
