import "flatbuffers";

declare module "flatbuffers" {
  interface ByteBuffer {
    /** The generated code for a vector of strings passes an accessor that can also give bytes, and never does here. */
    createScalarList(accessor: (index: number) => string | Uint8Array, length: number): string[];
  }
}
