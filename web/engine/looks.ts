// The looks of the pack that the page is showing: a room's or a replay's. A kind that a pack adds is known to a
// game only by its id, so whatever a game keeps by id, it looks up under `baseOf`.

import type { LookData, LooksData } from "../api/looks-data";
import { packWords, type Words } from "../text/pack-words";
import type { Tone } from "./audio";
import type { GameEntry } from "./game";

export interface Look extends Omit<LookData, "image"> {
  /** Undefined also if the browser cannot decode it. */
  image?: ImageBitmap;
}

let current: ReadonlyMap<string, Look> = new Map();
/** Counts the calls that set the looks, so that only the last takes effect. */
let requests = 0;
const tones = new WeakMap<Look, Tone>();

export const hasLooks = (): boolean => current.size > 0;
export const allLooks = (): Look[] => [...current.values()];
export const lookOf = (group: string, id = ""): Look | undefined => current.get(`${group} ${id}`);
/** The built-in kind whose art and sound it has. */
export const baseOf = (group: string, id = ""): string => lookOf(group, id)?.base ?? id;

/** The sound of a kind, given that of its base. */
export function toneOfKind(group: string, id: string | undefined, usual: Tone | undefined): Tone | undefined {
  const look = lookOf(group, id);
  if (!look || !usual) return usual;
  if (!tones.has(look)) tones.set(look, { ...usual, ...look.tone });
  return tones.get(look);
}

/** Remembers what `make` returns, until the looks change. */
export function forEachLooks<Result, Arguments extends unknown[]>(
  make: (...given: Arguments) => Result,
): (...given: Arguments) => Result {
  let made: { looks: typeof current; result: Result } | undefined;
  return (...given) => {
    if (made?.looks !== current) made = { looks: current, result: make(...given) };
    return made.result;
  };
}

function wordsOf(game: GameEntry, looks: LookData[]): Map<string, Words | string> {
  const words = new Map<string, Words | string>();
  for (const look of looks) {
    const keysOf = game.kindMessages?.[look.group];
    if (typeof keysOf !== "function") continue;
    const [own, base] = [keysOf(look.id), keysOf(look.base)];
    if (Object.keys(look.name).length > 0)
      for (const key of own.names) words.set(`${game.id} ${key}`, look.name);
    if (own.about && base.about)
      words.set(`${game.id} ${own.about}`, Object.keys(look.about).length > 0 ? look.about : base.about);
  }
  return words;
}

function decode(base64: string): Promise<ImageBitmap | undefined> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return createImageBitmap(new Blob([bytes])).catch(() => undefined);
}

export function clearLooks(): void {
  requests += 1;
  if (!hasLooks()) return;
  current = new Map();
  packWords.value = new Map();
}

/** The game must be loaded again afterwards, which repaints its art. */
export async function setLooks(game: GameEntry, data: LooksData | null): Promise<void> {
  if (!data) return clearLooks();
  const request = ++requests;
  const decoded = Object.entries(data.images).map(
    async ([name, text]) => [name, await decode(text)] as const,
  );
  const images = new Map(await Promise.all(decoded));
  if (request !== requests) return;
  current = new Map(
    data.kinds.map((look) => [`${look.group} ${look.id}`, { ...look, image: images.get(look.image) }]),
  );
  packWords.value = wordsOf(game, data.kinds);
}
