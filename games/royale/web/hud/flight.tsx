import type { JSX } from "preact";
import { Prompt } from "#generated/royale_generated";
import { Action } from "../client";
import type { Controls } from "../controls";
import { t } from "../messages";
import { KeyHint } from "./help";
import { MapView } from "./map";
import type { HudState } from "./state";

/** In the plane: the map to choose a landing on. */
export function FlightMap({
  hud: { descent, prompt },
  controls,
}: HudState & { controls: Controls }): JSX.Element | null {
  if (!descent) return null;
  const { leader: name, follows, chosen, secondsLeft: seconds } = descent;
  const canJump = prompt === Prompt.Jump;
  return (
    <section class="full-map flight panel" aria-label={t("flight.title")}>
      <p>{follows ? t("flight.following", { name }) : t(chosen ? "flight.chosen" : "flight.choose")}</p>
      <MapView whole onPick={(place) => controls.act(Action.Ping, 0, place)} />
      <div class="row">
        {name !== "" && (
          <button type="button" class="button" tabIndex={-1} onClick={() => controls.act(Action.Follow)}>
            <KeyHint action="watchNext" /> {t(follows ? "flight.alone" : "flight.follow")}
          </button>
        )}
        <button
          type="button"
          class="button primary"
          tabIndex={-1}
          disabled={!canJump}
          onClick={() => controls.act(Action.Interact)}
        >
          {canJump && <KeyHint action="interact" />}{" "}
          {canJump ? t("prompt.jump") : t("flight.leaves", { seconds })}
        </button>
      </div>
    </section>
  );
}
