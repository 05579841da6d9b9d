import { type Color, mix } from "./color";
import { dyed } from "./dyed";
import { foliage } from "./foliage";
import { furnishings } from "./furnishings";
import { ground } from "./ground";
import { joinery } from "./joinery";
import { masonry } from "./masonry";
import { textureSize } from "./pattern";
import { plants } from "./plants";
import { rock } from "./rock";
import { wood } from "./wood";

export { textureSize };

const painters = new Map(
  [ground, rock, masonry, wood, foliage, plants, dyed, furnishings, joinery].flatMap((group) =>
    Object.entries(group),
  ),
);

/** RGBA, top row first. */
export function paintTexture(name: string): Uint8ClampedArray<ArrayBuffer> {
  const painter = painters.get(name);
  if (!painter) throw new Error(`Unknown texture: ${name}`);
  const pixels = Array.from({ length: textureSize ** 2 }, (_, index) =>
    painter(index % textureSize, Math.floor(index / textureSize)),
  );
  return new Uint8ClampedArray(tintHoles(pixels).flat());
}

/** Mipmaps average clear pixels in too, and black ones would leave a dark fringe. */
function tintHoles(pixels: Color[]): Color[] {
  const [red, green, blue] = pixels
    .filter((pixel) => pixel[3] > 0)
    .reduce((mean, pixel, index) => mix(mean, pixel, 1 / (index + 1)));
  return pixels.map((pixel) => (pixel[3] > 0 ? pixel : [red, green, blue, 0]));
}
