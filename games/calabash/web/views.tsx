import "./hud/layout.css";
import "./hud/fight.css";
import "./hud/goal.css";
import "./hud/squad.css";
import "./hud/unit-panel.css";
import "./hud/setup-screen.css";
import "./hud/dialogs.css";
import "./hud/chat.css";
import wasmUrl from "wasm:calabash";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type ScreenProps, useFrameLoop } from "#web/engine/frame-loop";
import type { LoadedGame } from "#web/engine/game";
import { compileWasm } from "#web/engine/wasm-bridge";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Client } from "./client";
import { Fight } from "./hud/fight";
import { ControlsHelp } from "./hud/help";
import { SetupScreen } from "./hud/setup-screen";
import { t } from "./messages";
import { Presenter } from "./presenter";
import { hasBegun } from "./roster";
import { loadArt } from "./scene/art";
import { isCompact } from "./screen";
import { tune } from "./tune";

/** A click leaves the focus where it was, so that Space still reaches the game. */
function keepFocus(event: MouseEvent): void {
  if (event.target instanceof Element && !event.target.closest("dialog")) event.preventDefault();
}

function Screen(props: ScreenProps): JSX.Element {
  const field = useRef<HTMLDivElement>(null);
  const match = "link" in props ? props : undefined;
  const presenter = useFrameLoop(props, async ({ signal }) => {
    const [client, art] = await Promise.all([Client.start(), loadArt()]);
    return new Presenter(client, field.current as HTMLElement, art, match && signal);
  });

  const hud = presenter?.hud.value;
  const classes = [
    "calabash",
    match ? "live" : "replayed",
    isCompact.value ? "compact" : "spacious",
    hud && hasBegun(hud) ? "fighting" : "preparing",
    hud && hud.side >= 0 ? "playing" : "spectating",
    hud?.side === 1 ? "near-right" : "near-left",
  ];
  return (
    <div class={classes.join(" ")} role="application" aria-label={t("field")} onMouseDown={keepFocus}>
      <div ref={field} class="battlefield" />
      {!presenter || !hud ? (
        <Loading label={shell("loading")} share={1} />
      ) : presenter.live && !hasBegun(hud) ? (
        <SetupScreen hud={hud} choices={presenter.live.choices} />
      ) : (
        <Fight hud={hud} presenter={presenter} afterMatch={match?.afterMatch} playWith={match?.playWith} />
      )}
    </div>
  );
}

export async function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  await Promise.all([loadArt().finally(() => onProgress(0.8)), compileWasm(wasmUrl)]);
  return { Match: Screen, Replay: Screen, Controls: ControlsHelp, tune };
}
