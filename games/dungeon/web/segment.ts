// The records in a segment of a replay. See src/core/segment.hpp.

export interface ReplayRecord {
  tick: number;
  content: Uint8Array;
}

const alignment = 8;
const headingBytes = 8;

/** The keyframe, and then each change. */
export function splitSegment(segment: Uint8Array): ReplayRecord[] {
  const numbers = new DataView(segment.buffer, segment.byteOffset, segment.byteLength);
  const records: ReplayRecord[] = [];
  for (let at = 0; at < segment.length; ) {
    const size = numbers.getUint32(at + 4, true);
    const start = at + headingBytes;
    records.push({ tick: numbers.getUint32(at, true), content: segment.subarray(start, start + size) });
    at = start + Math.ceil(size / alignment) * alignment;
  }
  return records;
}
