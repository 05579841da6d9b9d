import "./hud/layout.css";
import "./hud/fight.css";
import "./hud/squad.css";
import "./hud/unit-panel.css";
import "./hud/setup-screen.css";
import "./hud/dialogs.css";
import wasmUrl from "wasm:calabash";
import type { LoadedGame } from "#web/engine/game";
import { ControlsHelp } from "./hud/help";
import { loadArt } from "./scene/art";
import { tune } from "./tune";
import { MatchView, ReplayView } from "./views";

let loading: Promise<LoadedGame> | undefined;

async function fetchAll(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  const [module, art] = await Promise.all([
    WebAssembly.compileStreaming(fetch(new URL(wasmUrl, import.meta.url))),
    loadArt().finally(() => onProgress(0.8)),
  ]);
  return {
    Match: (props) => <MatchView {...props} module={module} art={art} />,
    Replay: (props) => <ReplayView {...props} module={module} art={art} />,
    Controls: ControlsHelp,
    tune,
  };
}

export function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  loading ??= fetchAll(onProgress);
  return loading;
}
