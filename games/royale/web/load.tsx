import "./hud/hud.css";
import "./hud/status.css";
import "./hud/pack.css";
import "./hud/overlays.css";
import "./replay/replay.css";
import wasmUrl from "wasm:royale";
import type { LoadedGame } from "#web/engine/game";
import { compileWasm } from "#web/engine/wasm-bridge";
import { ControlsHelp } from "./hud/help";
import { MatchView } from "./match-view";
import { ReplayView } from "./replay/replay-view";
import { paintPictures } from "./scene/art";
import { tune } from "./tune";

let loading: Promise<LoadedGame> | undefined;

async function fetchAll(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  const [pictures] = await Promise.all([
    paintPictures().finally(() => onProgress(0.8)),
    compileWasm(wasmUrl),
  ]);
  return {
    Match: (props) => <MatchView {...props} pictures={pictures} />,
    Replay: (props) => <ReplayView {...props} pictures={pictures} />,
    Controls: ControlsHelp,
    tune,
  };
}

export function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  loading ??= fetchAll(onProgress);
  return loading;
}
