import urls from "art:../art";
import { computed } from "@preact/signals";
import { colourBlind } from "#web/base/preferences";
import { type Pictures, paint, paintAll } from "#web/engine/drawing";

export interface Art {
  /** Large, so it is rasterised only at the size at which it is shown. */
  battlefield: HTMLImageElement;
  pictures: Pictures;
  /** Each unit in plain white, for the flash of a hit. */
  silhouettes: Pictures;
}

export const ink = "#2a1a22";
export const gold = "#ffd83e";
export const red = "#ff4d45";
export const sideColours = computed(() =>
  colourBlind.value ? ["#4db8ff", "#ffe14d"] : ["#7be04a", "#d77bff"],
);

export const pictureUrl = (name: string): string | undefined => urls[name];

function silhouette(picture: HTMLCanvasElement): HTMLCanvasElement {
  return paint(picture, 1, (ctx) => {
    ctx.drawImage(picture, 0, 0);
    ctx.globalCompositeOperation = "source-in";
    ctx.fillStyle = "#fff";
    ctx.fillRect(0, 0, picture.width, picture.height);
  });
}

async function paintArt(): Promise<Art> {
  const { battlefield: src, ...small } = urls;
  const battlefield = Object.assign(new Image(), { src });
  const [pictures] = await Promise.all([
    paintAll(small, devicePixelRatio > 1 ? 1.5 : 1),
    battlefield.decode(),
  ]);
  const units = [...pictures].filter(([name]) => name.startsWith("unit-"));
  return {
    battlefield,
    pictures,
    silhouettes: new Map(units.map(([name, unit]) => [name, silhouette(unit)])),
  };
}

let painting: Promise<Art> | undefined;

export function loadArt(): Promise<Art> {
  painting ??= paintArt();
  return painting;
}
