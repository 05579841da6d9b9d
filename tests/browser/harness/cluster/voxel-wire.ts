// The few of Cybrion's messages that a builder needs. See games/voxel/shared/message_codec.cpp.

import { BitReader, type Field, packBits } from "./bit-stream";

export type Place = [x: number, y: number, z: number];

export interface Chunk {
  at: Place;
  blockAt(place: Place): number;
}

export type Update =
  | { kind: "info" | "load_error" | "other" }
  | { kind: "columns"; loaded: [x: number, z: number][]; chunks: Chunk[] }
  | { kind: "changes"; editsDone: number; refusal: number }
  | { kind: "status"; isSaved: boolean };

const placeFields = (place: Place): Field[] => place.map((along) => [along, 32]);
const zeros = (...widths: number[]): Field[] => widths.map((width) => [0, width]);

/** A `PlayerPosition`, with the least view distance. */
export const standAt = (place: Place): Buffer =>
  packBits([0, 5], ...placeFields(place).flatMap((whole) => [whole, ...zeros(8)]), ...zeros(16, 16, 1, 6));

/** A `BoxEdit` that fills one block. */
export const fill = (place: Place, block: number): Buffer =>
  packBits(
    [5, 5],
    ...zeros(3),
    ...placeFields(place),
    ...placeFields(place),
    [block, 16],
    ...zeros(16, 2, 2, 1, 3, 32, 32, 32, 3),
    [1, 7],
  );

const readPlace = (reader: BitReader): Place => [reader.bits(32), reader.bits(32), reader.bits(32)];

function readChunk(reader: BitReader): Chunk {
  const at = readPlace(reader);
  const palette = reader.list(() => reader.bits(16));
  const width = [0, 1, 2, 4, 8, 16].find((bits) => palette.length <= 2 ** bits);
  const halves: number[] = [];
  for (let last = [0, 0]; halves.length < 1024 * width; halves.push(...last)) {
    if (reader.bits(1)) last = [reader.bits(32), reader.bits(32)];
  }
  const blockAt = ([x, y, z]: Place): number => {
    const bit = (((y & 31) << 10) | ((z & 31) << 5) | (x & 31)) * width;
    return palette[(halves[bit >> 5] >>> (bit & 31)) & (2 ** width - 1)];
  };
  return { at, blockAt };
}

export function readUpdate(message: Buffer): Update {
  const reader = new BitReader(message);
  const readColumn = (): [number, number] => [reader.bits(32), reader.bits(32)];
  switch (reader.bits(4)) {
    case 0:
      return { kind: "info" };
    case 1:
      reader.list(readColumn);
      return {
        kind: "columns",
        loaded: reader.list(readColumn),
        chunks: reader.list(() => readChunk(reader)),
      };
    case 2:
      reader.list(() => [readPlace(reader), reader.bits(16)]);
      reader.list(() => readChunk(reader));
      return { kind: "changes", editsDone: reader.bits(32), refusal: reader.bits(5) };
    case 3:
      return { kind: "status", isSaved: reader.bits(2) === 0 };
    case 4:
      return { kind: "load_error" };
    default:
      return { kind: "other" };
  }
}
