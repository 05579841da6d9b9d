import "./hud/hud.css";
import "./hud/status.css";
import "./hud/pack.css";
import "./hud/overlays.css";
import "./hud/goal.css";
import "./hud/phone.css";
import "./replay/replay.css";
import wasmUrl from "wasm:royale";
import type { LoadedGame } from "#web/engine/game";
import { forEachLooks } from "#web/engine/looks";
import { compileWasm } from "#web/engine/wasm-bridge";
import { GameView } from "./game-view";
import { ControlsHelp } from "./hud/help";
import { HudView } from "./hud/hud";
import { LivePresenter, ReplayPresenter } from "./presenter";
import { ReplayHud } from "./replay/replay-hud";
import { loadDrawings } from "./scene/art";
import { tune } from "./tune";

async function fetchAll(onProgress: (share: number) => void): Promise<LoadedGame> {
  onProgress(0.5);
  const [drawings] = await Promise.all([loadDrawings().finally(() => onProgress(0.8)), compileWasm(wasmUrl)]);
  return {
    Match: (props) => (
      <GameView
        screen={props}
        drawings={drawings}
        presenterClass={LivePresenter}
        hud={(presenter, state) => <HudView {...state} presenter={presenter} afterMatch={props.afterMatch} />}
      />
    ),
    Replay: (props) => (
      <GameView
        screen={props}
        drawings={drawings}
        presenterClass={ReplayPresenter}
        hud={(presenter, state) => <ReplayHud {...state} presenter={presenter} />}
      />
    ),
    Controls: ControlsHelp,
    tune,
  };
}

export const load = forEachLooks(fetchAll);
