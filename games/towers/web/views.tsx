import "./hud/layout.css";
import "./hud/wave-bar.css";
import "./hud/notices.css";
import "./hud/shop.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Result } from "#generated/towers_generated";
import { useLifetime } from "#web/base/lifetime";
import type { LoadedGame, MatchProps, ReplayProps } from "#web/engine/game";
import { KeyEditor } from "#web/engine/input/key-editor";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { loadArt } from "./board/art";
import { bindings } from "./commander";
import { Core, compile } from "./core";
import { Coach, Ending, ToEditor } from "./hud/notices";
import { Shop } from "./hud/shop";
import { WaveBar } from "./hud/wave-bar";
import { runMatch, runReplay, type Setting, type Shown } from "./loops";
import { t } from "./messages";
import { tune } from "./tune";

interface ScreenProps {
  kind: "live" | "replayed";
  run(setting: Setting): void;
  onFailure(error: unknown): void;
  overlay?(shown: Shown): ComponentChildren;
}

function Screen({ kind, run, onFailure, overlay }: ScreenProps): JSX.Element {
  const board = useRef<HTMLDivElement>(null);
  const shown = useSignal<Shown | undefined>(undefined);
  useLifetime(
    async (lifetime) =>
      run({ core: await Core.start(), element: board.current as HTMLElement, shown, lifetime }),
    onFailure,
  );
  // A click leaves the focus where it was, so that Space still reaches the game.
  return (
    <div
      class={`towers screen ${kind}`}
      role="application"
      aria-label={t("board")}
      onMouseDown={(event) => event.preventDefault()}
    >
      <div ref={board} class="board" />
      {shown.value ? (
        <>
          <WaveBar {...shown.value} />
          <Shop {...shown.value} />
          {overlay?.(shown.value)}
        </>
      ) : (
        <Loading label={shell("loading")} share={1} />
      )}
    </div>
  );
}

/** A game for one waits for as long as this is rendered. */
function Hold({ commander, status }: Shown): null {
  useEffect(() => {
    if (status.paused || status.players.length > 1) return;
    commander?.pause(true);
    return () => commander?.pause(false);
  }, []);
  return null;
}

function Match({ link, afterMatch, covered, onFailure }: MatchProps): JSX.Element {
  const overlay = (shown: Shown): JSX.Element =>
    shown.status.result === Result.Open ? (
      <div class="overlay">
        <ToEditor {...shown} />
        <Coach {...shown} />
        {covered && <Hold {...shown} />}
      </div>
    ) : (
      <div class="overlay ended">
        <Ending {...shown}>{afterMatch}</Ending>
      </div>
    );
  return (
    <Screen kind="live" run={(setting) => runMatch(setting, link)} onFailure={onFailure} overlay={overlay} />
  );
}

function Replay(replay: ReplayProps): JSX.Element {
  return (
    <Screen kind="replayed" run={(setting) => runReplay(setting, replay)} onFailure={replay.onFailure} />
  );
}

function Controls(): JSX.Element {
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
  await Promise.all([compile(), loadArt()]);
  return { Match, Replay, Controls, tune };
}
