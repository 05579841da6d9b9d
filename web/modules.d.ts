// Imports that web/bundle.mjs resolves.

declare module "*.css";

/** The picture, as a data URL. */
declare module "*.svg" {
  const url: string;
  export default url;
}

/** Every picture in a folder, as data URLs by name. */
declare module "art:*" {
  const pictures: Record<string, string>;
  export default pictures;
}

/** A game's WebAssembly, as a URL relative to the importing module. */
declare module "wasm:*" {
  const url: string;
  export default url;
}

/** A script bundled by itself, as a URL relative to the importing module. */
declare module "worker:*" {
  const url: string;
  export default url;
}

/** A style sheet that is left out of the home page's, for `loadStyles`. */
declare module "styles:*" {
  const url: string;
  export default url;
}

declare module "parlor:games" {
  const games: import("./engine/game").GameEntry[];
  export default games;
}

declare module "parlor:translations" {
  type Download = () => Promise<{ default: import("./text/language").Translation }>;
  export const downloads: Record<Exclude<import("./text/language").Language, "en">, Download>;
}

declare module "zzfx" {
  export const ZZFX: {
    volume: number;
    audioContext: AudioContext;
    buildSamples(...parameters: (number | undefined)[]): number[];
    playSamples(channels: number[][], volume: number, rate: number, pan: number): AudioBufferSourceNode;
  };
}
