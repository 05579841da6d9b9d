// Several files are one upload, so they go in a zip, uncompressed.

import type { Picked } from "./picked";

const crcTable = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; ++bit) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Uint8Array): number {
  return ~bytes.reduce((crc, byte) => (crcTable[(crc ^ byte) & 255] ?? 0) ^ (crc >>> 8), -1);
}

const short = (value: number): number[] => [value & 255, (value >>> 8) & 255];
const long = (value: number): number[] => [...short(value), ...short(value >>> 16)];

export async function zipOf(files: Picked[]): Promise<Blob> {
  const [version, utf8Names, firstDate] = [short(20), short(0x800), long(0x210000)];
  const parts: BlobPart[] = [];
  const directory: number[] = [];
  let offset = 0;
  for (const { path, file } of files) {
    const name = new TextEncoder().encode(path);
    const content = new Uint8Array(await file.arrayBuffer());
    const size = long(content.length);
    const facts = [
      version,
      utf8Names,
      short(0),
      firstDate,
      long(crc32(content)),
      size,
      size,
      short(name.length),
      short(0),
    ].flat();
    const heading = [...long(0x04034b50), ...facts, ...name];
    directory.push(...long(0x02014b50), ...version, ...facts, ...Array(10).fill(0), ...long(offset), ...name);
    parts.push(Uint8Array.from(heading), content);
    offset += heading.length + content.length;
  }
  const count = short(files.length);
  const end = [
    long(0x06054b50),
    long(0),
    count,
    count,
    long(directory.length),
    long(offset),
    short(0),
  ].flat();
  return new Blob([...parts, Uint8Array.from([...directory, ...end])]);
}
