import type { Words } from "../text/pack-words";

/** See src/engine/looks.hpp. */
export interface LookData {
  group: string;
  id: string;
  base: string;
  name: Words;
  about: Words;
  tint: string;
  image: string;
  tints_image: boolean;
  tone: { frequency?: number; slide?: number; noise?: number; release?: number };
}

export interface LooksData {
  kinds: LookData[];
  /** In base64, by name. */
  images: Record<string, string>;
}
