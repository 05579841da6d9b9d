import urls from "art:../art";
import { computed } from "@preact/signals";
import { colourBlind } from "#web/base/preferences";
import { type Pictures, paint, paintAll } from "#web/engine/drawing";
import { KindArt } from "#web/engine/kind-art";
import { forEachLooks } from "#web/engine/looks";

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

const kindArt = new KindArt(urls, {
  units: { shown: ["unit-*"], fit: { standsAt: 0.97 } },
  skills: { shown: ["skill-*"], fit: "centred" },
});

export const pictureUrl = (name: string): string | undefined => kindArt.url(name);

function silhouette(picture: HTMLCanvasElement): HTMLCanvasElement {
  return paint(picture, 1, (ctx) => {
    ctx.drawImage(picture, 0, 0);
    ctx.globalCompositeOperation = "source-in";
    ctx.fillStyle = "#fff";
    ctx.fillRect(0, 0, picture.width, picture.height);
  });
}

async function paintArt(): Promise<Art> {
  const { battlefield: src, ...small } = await kindArt.load();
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

export const loadArt = forEachLooks(paintArt);
