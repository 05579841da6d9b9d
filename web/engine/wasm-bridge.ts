// How a page gives its C++ what the host has sent. Workers share wasm.ts, and need none of this.

import type { ByteBuffer } from "flatbuffers";
import { t } from "../text/messages";
import type { Wasm } from "./wasm";

/** `read` calls the export that takes the message. Returns the table that it yields, if any. */
export function passMessage(
  wasm: Wasm<unknown>,
  message: Uint8Array,
  read: () => number,
): ByteBuffer | undefined {
  wasm.put(message);
  const size = read();
  if (size < 0) throw new Error(t("fault.message"));
  return size > 0 ? wasm.takeTable(size) : undefined;
}

/** The same for a segment of a replay, which always yields one. */
export function passSegment(wasm: Wasm<unknown>, segment: Uint8Array, open: () => number): ByteBuffer {
  wasm.put(segment);
  const size = open();
  if (size < 0) throw new Error(t("fault.replay"));
  return wasm.takeTable(size);
}
