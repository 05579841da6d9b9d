// As much of src/core/bit_stream.hpp as the clients need. The lowest bit comes first.

export type Field = [value: number, width: number];

export function packBits(...fields: Field[]): Buffer {
  const bits = fields.flatMap(([value, width]) =>
    Array.from({ length: width }, (_, bit) => (value >> bit) & 1),
  );
  const bytes = Buffer.alloc(Math.ceil(bits.length / 8));
  bits.forEach((bit, place) => {
    bytes[place >> 3] |= bit << (place & 7);
  });
  return bytes;
}

export class BitReader {
  private position = 0;

  constructor(private readonly bytes: Buffer) {}

  /** 32 bits are read as signed. */
  bits(width: number): number {
    let value = 0;
    for (let bit = 0; bit < width; ++bit, ++this.position)
      value |= ((this.bytes.readUInt8(this.position >> 3) >> (this.position & 7)) & 1) << bit;
    return value;
  }

  list<T>(read: () => T): T[] {
    let width = 0;
    while (this.bits(1) === 0) ++width;
    return Array.from({ length: (this.bits(width) | (1 << width)) - 1 }, read);
  }
}
