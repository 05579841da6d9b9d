// The client for a game with no C++ in the browser: each message from the host, and each record of a replay,
// is a whole view that the page can read. A frame is the latest view.

import { ByteBuffer } from "flatbuffers";
import type { GameClient, ScreenProps } from "./frame-loop";

export interface ViewReader<View> {
  unpack(table: ByteBuffer): View;
  /** For a game that must see every view. `skipped` is true of those that a replay jumps over. */
  onView?(view: View, skipped: boolean): void;
}

/** A live match needs no WebAssembly, so only a replay downloads any. */
export async function startViewClient<View>(
  props: ScreenProps,
  reader: ViewReader<View>,
): Promise<GameClient<void, View>> {
  if (!("link" in props)) return (await import("./view-replay")).startViewReplay(reader);
  let latest: View | undefined;
  return {
    matchInfo() {},
    receive(message) {
      latest = reader.unpack(new ByteBuffer(message));
      reader.onView?.(latest, false);
      return false;
    },
    frame: () => latest,
  };
}
