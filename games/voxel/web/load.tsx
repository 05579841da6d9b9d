import "./hud/hud.css";
import "./hud/touch.css";
import "./hud/panels.css";
import wasmUrl from "wasm:voxel";
import type { LoadedGame } from "#web/engine/game";
import { Settings } from "./hud/settings";
import { tune } from "./tune";
import { WorldView } from "./world-view";

let loading: Promise<WebAssembly.Module> | undefined;

export async function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.6);
  loading ??= WebAssembly.compileStreaming(fetch(new URL(wasmUrl, import.meta.url)));
  const module = await loading;
  return { Match: (props) => <WorldView {...props} module={module} />, Controls: Settings, tune };
}
