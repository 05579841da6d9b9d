// The replay half of view-client.ts. See src/client/view_replay.hpp.

import wasmUrl from "wasm:views";
import { ByteBuffer } from "flatbuffers";
import type { GameClient } from "./frame-loop";
import type { ViewReader } from "./view-client";
import { startWasm, WasmClient } from "./wasm-bridge";

/** The module outputs views one by one, in place of a match info and frames. */
const noTable = () => ({ unpack() {} });

export async function startViewReplay<View>(reader: ViewReader<View>): Promise<GameClient<void, View>> {
  let latest: View;
  class ViewReplay extends WasmClient<void, View, { nextView(): number }> {
    protected readonly tables = { matchInfo: noTable, frame: noTable };

    override replayFrame(tick: number, jumped: boolean): View {
      super.replayFrame(tick, jumped);
      this.wasm.readEach(this.wasm.call.nextView, (bytes) => {
        latest = reader.unpack(new ByteBuffer(bytes.slice()));
        reader.onView?.(latest, jumped);
      });
      return latest;
    }
  }
  return new ViewReplay(await startWasm(wasmUrl));
}
