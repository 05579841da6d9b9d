import "./hud/layout.css";
import "./hud/fight.css";
import "./hud/squad.css";
import "./hud/unit-panel.css";
import "./hud/setup-screen.css";
import "./hud/dialogs.css";
import wasmUrl from "wasm:calabash";
import type { LoadedGame } from "#web/engine/game";
import { compileWasm } from "#web/engine/wasm-bridge";
import { ControlsHelp } from "./hud/help";
import { loadArt } from "./scene/art";
import { tune } from "./tune";
import { MatchView, ReplayView } from "./views";

let loading: Promise<LoadedGame> | undefined;

async function fetchAll(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  const [art] = await Promise.all([loadArt().finally(() => onProgress(0.8)), compileWasm(wasmUrl)]);
  return {
    Match: (props) => <MatchView {...props} art={art} />,
    Replay: (props) => <ReplayView {...props} art={art} />,
    Controls: ControlsHelp,
    tune,
  };
}

export function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  loading ??= fetchAll(onProgress);
  return loading;
}
