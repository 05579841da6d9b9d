import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Air, ItemKind } from "#generated/royale_generated";
import { swapSticks } from "#web/base/stored";
import type { Vector } from "#web/base/vector";
import { device } from "#web/engine/input/device";
import { TouchStick } from "#web/engine/input/touch-stick";
import { t as shell } from "#web/text/messages";
import { IconButton } from "#web/ui/icon";
import { Action, hasRespawns } from "../client";
import type { Controls } from "../controls";
import { t } from "../messages";
import type { LivePresenter } from "../presenter";
import { pictureUrl } from "../scene/art";
import { KillBanner, KillFeed } from "./feed";
import { FlightMap } from "./flight";
import { GoalClock, Respawn, Standings } from "./goal";
import { ControlsHint } from "./help";
import { MapView } from "./map";
import { Health, Supplies, Weapons } from "./pack";
import { ResultScreen } from "./result";
import type { HudState } from "./state";
import { Counters, Prompts, SafetyPointer, StormClock, Team } from "./status";

const emotes = [1, 2, 3, 4, 5, 6] as const;

function Sticks({ controls }: { controls: Controls }): JSX.Element {
  const tilt = (stick: "move" | "aim") => (to: Vector) => {
    controls.sticks[stick] = to;
  };
  return (
    <>
      <TouchStick side={swapSticks.value ? "right" : "left"} label={t("help.move")} onTilt={tilt("move")} />
      <TouchStick side={swapSticks.value ? "left" : "right"} label={t("help.aim")} onTilt={tilt("aim")} />
    </>
  );
}

function Emotes({ controls }: { controls: Controls }): JSX.Element {
  const send = (emote: number): void => {
    controls.act(Action.Emote, emote);
    controls.toggle("emotes");
  };
  return (
    <div class="emotes">
      {emotes.map((emote) => (
        <button
          key={emote}
          type="button"
          class="glass"
          style={{ "--turn": `${(emote - 1) / emotes.length}turn` }}
          onPointerDown={() => send(emote)}
        >
          <img src={pictureUrl(`emote-${emote}`)} alt={t(`emote.${emote}`)} draggable={false} />
        </button>
      ))}
    </div>
  );
}

function FullMap({ controls }: { controls: Controls }): JSX.Element {
  return (
    <section class="full-map panel" aria-label={t("hud.map")}>
      <p class="soft small">{t("hud.mapHint")}</p>
      <IconButton icon="close" label={shell("close")} onClick={() => controls.toggle("map")} />
      <MapView whole onPick={(place) => controls.act(Action.Ping, 0, place)} />
    </section>
  );
}

export function HudView({
  presenter,
  afterMatch,
  ...hudState
}: HudState & { presenter: LivePresenter; afterMatch: ComponentChildren }): JSX.Element {
  const { controls, feed } = presenter;
  const { result } = hudState.hud;
  const playing = result === null;
  const aboard = hudState.hud.descent?.air === Air.Aboard;
  const hasStorm = !hasRespawns(hudState.matchInfo);
  const [dismissed, setDismissed] = useState(false);
  useEffect(() => setDismissed(false), [result?.over]);
  const showsEmotes = controls.overlay.value === "emotes" && playing;
  const showsMap = controls.overlay.value === "map" && !aboard;
  const classes = [
    "hud",
    device.value,
    !playing && "out",
    showsEmotes && "with-emotes",
    (showsMap || aboard) && "with-map",
    aboard && "aboard",
    hudState.hud.killer !== null && "kill-cam",
    result && result.rank > 0 && !dismissed && "with-result",
  ];
  const pack = { ...hudState, controls };
  return (
    // A click leaves the focus where it was, so that keys go on reaching the game.
    <div
      class={classes.filter(Boolean).join(" ")}
      role="none"
      onMouseDown={(event) => event.preventDefault()}
    >
      {playing && !aboard && device.value === "touch" && <Sticks controls={controls} />}
      {playing && !aboard && <SafetyPointer {...hudState} />}
      <div class="corner-left">
        <Standings {...hudState} />
        <Team {...hudState} />
        <KillFeed feed={feed} matchInfo={hudState.matchInfo} />
      </div>
      <div class="corner-right">
        <button
          type="button"
          class="minimap"
          tabIndex={-1}
          aria-label={t("hud.map")}
          onPointerDown={() => controls.toggle("map")}
        >
          <MapView whole={false} />
        </button>
        <Counters {...hudState} />
        {hudState.hud.place && <p class="place">{t.named(`place.${hudState.hud.place}`)}</p>}
      </div>
      <div class="emote-button">
        {playing && (
          <IconButton icon="heart" label={t("hud.emotes")} onClick={() => controls.toggle("emotes")} />
        )}
      </div>
      {!result?.over && (hasStorm ? <StormClock {...hudState} /> : <GoalClock {...hudState} />)}
      {playing && !hudState.hud.descent && <ControlsHint />}
      <Respawn {...hudState} feed={feed} />
      <KillBanner feed={feed} />
      <Prompts {...pack} />
      <div class="pack">
        <div>
          <Supplies
            {...pack}
            kinds={[ItemKind.Helmet, ItemKind.Vest, ItemKind.Backpack, ItemKind.Scope, ItemKind.Perk]}
          />
          <Health {...hudState} />
          <Supplies {...pack} kinds={[ItemKind.Ammo]} />
        </div>
        <div>
          <Weapons {...pack} />
          <Supplies {...pack} kinds={[ItemKind.Medicine]} />
          <Supplies {...pack} kinds={[ItemKind.Boost, ItemKind.Grenade]} />
        </div>
      </div>
      {showsEmotes && <Emotes controls={controls} />}
      {showsMap && <FullMap controls={controls} />}
      {aboard && <FlightMap {...pack} />}
      <ResultScreen
        {...hudState}
        presenter={presenter}
        afterMatch={afterMatch}
        dismissed={dismissed}
        setDismissed={setDismissed}
      />
    </div>
  );
}
