import "./hud/hud.css";
import "./hud/touch.css";
import "./hud/panels.css";
import "./hud/map.css";
import wasmUrl from "wasm:voxel";
import type { LoadedGame } from "#web/engine/game";
import { compileWasm } from "#web/engine/wasm-bridge";
import { Settings } from "./hud/settings";
import { tune } from "./tune";
import { WorldView } from "./world-view";

export async function load(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.6);
  await compileWasm(wasmUrl);
  return { Match: WorldView, Controls: Settings, tune };
}
