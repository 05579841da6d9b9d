import "./hud/layout.css";
import "./hud/wave-bar.css";
import "./hud/notices.css";
import "./hud/shop.css";
import wasmUrl from "wasm:towers";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Result } from "#generated/towers_generated";
import { type ScreenProps, useFrameLoop } from "#web/engine/frame-loop";
import type { LoadedGame } from "#web/engine/game";
import { device } from "#web/engine/input/device";
import { KeyEditor } from "#web/engine/input/key-editor";
import { compileWasm } from "#web/engine/wasm-bridge";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Client } from "./client";
import { bindings } from "./controls";
import { Ending, ToEditor, Tutorial } from "./hud/notices";
import { Shop } from "./hud/shop";
import { WaveBar } from "./hud/wave-bar";
import { mapName } from "./map-name";
import { t } from "./messages";
import { type HudState, Presenter } from "./presenter";
import { loadArt } from "./scene/art";
import { tune } from "./tune";

function Screen(props: ScreenProps): JSX.Element {
  const board = useRef<HTMLDivElement>(null);
  const match = "link" in props ? props : undefined;
  const hud = useFrameLoop(
    props,
    async ({ signal }) =>
      new Presenter(await Client.start(), board.current as HTMLElement, match?.link, signal),
  )?.hud.value;
  const classes = ["towers screen", match ? "live" : "replayed", hud?.controls ? "playing" : "spectating"];
  const running = hud?.status.result === Result.Open;
  // A click leaves the focus where it was, so that Space still reaches the game.
  return (
    <div
      class={classes.join(" ")}
      role="application"
      aria-label={t("board")}
      onMouseDown={(event) => event.preventDefault()}
    >
      <div ref={board} class="board" />
      {hud ? (
        <>
          <WaveBar {...hud} />
          <div class="caption">
            {match && running && <ToEditor {...hud} />}
            <div class="caption-text">
              <bdi class="soft small clipped">{mapName(hud.matchInfo.board)}</bdi>
              {match && running && <Tutorial {...hud} />}
            </div>
          </div>
          <Shop {...hud} live={match !== undefined} />
          {match?.covered && running && <AutoPause {...hud} />}
          {match && !running && (
            <div class="ended">
              <Ending {...hud}>{match.afterMatch}</Ending>
            </div>
          )}
        </>
      ) : (
        <Loading label={shell("loading")} share={1} />
      )}
    </div>
  );
}

/** Pauses a single-player game for as long as it is rendered. */
function AutoPause({ controls, status }: HudState): null {
  useEffect(() => {
    if (status.paused || status.players.length > 1) return;
    controls?.pause(true);
    return () => controls?.pause(false);
  }, []);
  return null;
}

function ControlsHelp(): JSX.Element {
  if (device.value === "touch") return <p class="soft">{t("controls.touch")}</p>;
  return (
    <>
      <p class="soft small">{t("controls.mouse")}</p>
      <KeyEditor bindings={bindings} describe={(action) => t(`key.${action}`)} />
    </>
  );
}

export async function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  await Promise.all([compileWasm(wasmUrl), loadArt()]);
  return { Match: Screen, Replay: Screen, Controls: ControlsHelp, tune };
}
