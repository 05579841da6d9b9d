import type { Page } from "@playwright/test";

/** From its next load, the page takes the emulated graphics card for a real one, and draws as it would with that. */
export async function pretendGraphicsCard(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, settings) {
      return getContext.call(this, kind, { ...settings, failIfMajorPerformanceCaveat: false });
    };
    const { getParameter } = WebGL2RenderingContext.prototype;
    const unmaskedRenderer = 0x9246;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === unmaskedRenderer ? "A graphics card" : getParameter.call(this, name);
    };
  });
}

/** How far two screenshots differ: the mean over every 4 by 4 pixels and colour, from 0 to 255. */
export function difference(page: Page, one: Buffer, other: Buffer): Promise<number> {
  const compare = async (files: number[][]): Promise<number> => {
    const [first, second] = await Promise.all(
      files.map(async (file) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(file)]));
        const [width, height] = [picture.width / 4, picture.height / 4];
        const brush = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
        brush.imageSmoothingQuality = "high";
        brush.drawImage(picture, 0, 0, width, height);
        return brush.getImageData(0, 0, width, height).data;
      }),
    );
    return first.reduce((sum, value, i) => sum + Math.abs(value - second[i]), 0) / (0.75 * first.length);
  };
  return page.evaluate(compare, [[...one], [...other]]);
}
