import "./hud/layout.css";
import "./hud/wave-bar.css";
import "./hud/caption.css";
import "./hud/ending.css";
import "./hud/shop.css";
import "./hud/panels.css";
import "./hud/panels-small.css";
import "./hud/rails.css";
import wasmUrl from "wasm:towers";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type ScreenProps, useFrameLoop } from "#web/engine/frame-loop";
import type { LoadedGame } from "#web/engine/game";
import { device } from "#web/engine/input/device";
import { KeyEditor } from "#web/engine/input/key-editor";
import { compileWasm } from "#web/engine/wasm-bridge";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Client } from "./client";
import { Caption } from "./hud/caption";
import { Ending } from "./hud/ending";
import { t } from "./hud/messages";
import { Powers } from "./hud/powers";
import { Rivals } from "./hud/rivals";
import { Shop } from "./hud/shop";
import { WaveBar } from "./hud/wave-bar";
import { type Action, bindings, numberActions } from "./keys";
import { type HudState, Presenter } from "./presenter";
import { loadArt } from "./scene/art";
import { isRunning, isVersus } from "./sides";
import { tune } from "./tune";

function Screen(props: ScreenProps): JSX.Element {
  const board = useRef<HTMLDivElement>(null);
  const match = "link" in props ? props : undefined;
  const hud = useFrameLoop(
    props,
    async ({ signal }) =>
      new Presenter(await Client.start(), board.current as HTMLElement, match?.link, signal),
  )?.hud.value;
  const seated = match && hud && hud.matchInfo.viewer >= 0;
  const modern = hud && hud.matchInfo.mode !== "classic";
  const classes = [
    "towers screen",
    match ? "live" : "replayed",
    seated ? "playing" : "spectating",
    modern && "modern",
    hud && isVersus(hud) && "versus",
  ];
  const running = hud && isRunning(hud);
  // A click leaves the focus where it was, so that Space still reaches the game.
  return (
    <div
      class={classes.filter(Boolean).join(" ")}
      role="application"
      aria-label={t("board")}
      onMouseDown={(event) => event.preventDefault()}
    >
      <div ref={board} class="board" />
      {hud ? (
        <>
          <WaveBar {...hud} />
          <Caption {...hud} coaches={Boolean(match && running)} />
          {isVersus(hud) && <Rivals {...hud} />}
          {seated && modern && <Powers {...hud} />}
          <Shop {...hud} live={match !== undefined} />
          {match?.covered && running && !isVersus(hud) && <AutoPause {...hud} />}
          {match && !running && (
            <div class="ended">
              <Ending {...hud} playWith={match.playWith} pack={match.pack}>
                {match.afterMatch}
              </Ending>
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

function describeKey(action: Action): string {
  const number = numberActions.indexOf(action) + 1;
  return number > 0 ? t("key.number", { number }) : t.named(`key.${action}`);
}

function ControlsHelp(): JSX.Element {
  if (device.value === "touch") return <p class="soft">{t("controls.touch")}</p>;
  return (
    <>
      <p class="soft small">{t("controls.mouse")}</p>
      <KeyEditor bindings={bindings} describe={describeKey} />
    </>
  );
}

export async function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  await Promise.all([compileWasm(wasmUrl), loadArt()]);
  return { Match: Screen, Replay: Screen, Controls: ControlsHelp, tune };
}
