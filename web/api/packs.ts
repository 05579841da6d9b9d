// Packs, as the host describes them. See docs/packs.md.

import { call, type OptionSpec, type StoredDocument } from "./api";
import type { LookData, LooksData } from "./looks-data";

export type StoredPack = StoredDocument<{
  adds: Pick<LookData, "group" | "id" | "name">[];
  options: OptionSpec[];
}>;

export interface RoomPack {
  id: string;
  options: OptionSpec[];
  looks: LooksData | null;
}

export const packKind = "pack";

export const fetchRoomPack = (code: string): Promise<RoomPack> =>
  call("GET", `rooms/${encodeURIComponent(code)}/pack`);
