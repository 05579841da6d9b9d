import "./hud/hud.css";
import "./hud/status.css";
import "./hud/pack.css";
import "./hud/overlays.css";
import "./replay/replay.css";
import wasmUrl from "wasm:royale";
import type { LoadedGame } from "#web/engine/game";
import { ControlsHelp } from "./hud/help";
import { MatchView } from "./match-view";
import { ReplayView } from "./replay/replay-view";
import { paintPictures } from "./scene/art";
import { tune } from "./tune";

let loading: Promise<LoadedGame> | undefined;

async function fetchAll(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  const compiling = WebAssembly.compileStreaming(fetch(new URL(wasmUrl, import.meta.url)));
  const [module, pictures] = await Promise.all([compiling, paintPictures().finally(() => onProgress(0.8))]);
  return {
    Match: (props) => <MatchView {...props} module={module} pictures={pictures} />,
    Replay: (props) => <ReplayView {...props} module={module} pictures={pictures} />,
    Controls: ControlsHelp,
    tune,
  };
}

export function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  loading ??= fetchAll(onProgress);
  return loading;
}
