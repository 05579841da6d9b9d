import "./hud/layout.css";
import "./hud/wave-bar.css";
import "./hud/notices.css";
import "./hud/shop.css";
import wasmUrl from "wasm:towers";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Result } from "#generated/towers_generated";
import { type ScreenProps, useFrameLoop } from "#web/engine/frame-loop";
import type { LoadedGame, MatchProps } from "#web/engine/game";
import { KeyEditor } from "#web/engine/input/key-editor";
import { compileWasm } from "#web/engine/wasm-bridge";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Client } from "./client";
import { bindings } from "./controls";
import { Ending, ToEditor, Tutorial } from "./hud/notices";
import { Shop } from "./hud/shop";
import { WaveBar } from "./hud/wave-bar";
import { t } from "./messages";
import { type HudState, Presenter } from "./presenter";
import { loadArt } from "./scene/art";
import { tune } from "./tune";

type Overlay = (hud: HudState) => JSX.Element;

function Screen({ overlay, ...props }: ScreenProps & { overlay?: Overlay }): JSX.Element {
  const board = useRef<HTMLDivElement>(null);
  const link = "link" in props ? props.link : undefined;
  const hud = useFrameLoop(
    props,
    async ({ signal }) => new Presenter(await Client.start(), board.current as HTMLElement, link, signal),
  )?.hud.value;
  // A click leaves the focus where it was, so that Space still reaches the game.
  return (
    <div
      class={`towers screen ${link ? "live" : "replayed"}`}
      role="application"
      aria-label={t("board")}
      onMouseDown={(event) => event.preventDefault()}
    >
      <div ref={board} class="board" />
      {hud ? (
        <>
          <WaveBar {...hud} />
          <Shop {...hud} />
          {overlay?.(hud)}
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

function Match(props: MatchProps): JSX.Element {
  const overlay: Overlay = (hud) =>
    hud.status.result === Result.Open ? (
      <div class="overlay">
        <ToEditor {...hud} />
        <Tutorial {...hud} />
        {props.covered && <AutoPause {...hud} />}
      </div>
    ) : (
      <div class="overlay ended">
        <Ending {...hud}>{props.afterMatch}</Ending>
      </div>
    );
  return <Screen {...props} overlay={overlay} />;
}

function ControlsHelp(): JSX.Element {
  return (
    <>
      <p class="soft small">{t("controls.mouse")}</p>
      <p class="soft small">{t("controls.touch")}</p>
      <KeyEditor bindings={bindings} describe={(action) => t(`key.${action}`)} />
    </>
  );
}

export async function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  await Promise.all([compileWasm(wasmUrl), loadArt()]);
  return { Match, Replay: Screen, Controls: ControlsHelp, tune };
}
