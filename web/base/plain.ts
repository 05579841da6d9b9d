/**
 * What a generated `unpack()` really returns for a verified buffer. flatc types every string as perhaps bytes,
 * and every table as perhaps null, even where the schema requires it. `Optional` names those that may be.
 */
export type Plain<T, Optional = never> = T extends Uint8Array
  ? never
  : T extends (infer Element)[]
    ? Plain<Element, Optional>[]
    : T extends object
      ? {
          [Key in Exclude<keyof T, "pack">]:
            | Plain<NonNullable<T[Key]>, Optional>
            | (Key extends Optional ? null : never);
        }
      : T;
