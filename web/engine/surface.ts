// A game's 2D canvas. It is one opaque layer, because a browser with no graphics card pays for every layer that
// covers the window.

import { type Context2D, openContext, textLayers } from "./drawing";
import { fullDensity, pixelDensity } from "./quality";
import { isAccelerated } from "./webgl";

export class Surface {
  readonly ctx: Context2D;
  /** In CSS px, as of the last `beginFrame`. */
  size = { x: 0, y: 0 };
  /** Canvas pixels per CSS px. Never under 1: in software, scaling a canvas up costs more than drawing it whole. */
  density = 1;
  /** Lies over the canvas while that has fewer pixels than the screen, so that text stays sharp. */
  private textLayer: Context2D | undefined;

  constructor(readonly element: HTMLCanvasElement) {
    // Chromium paints a software canvas into the page's tiles before it shows them, but shows an offscreen one as it is.
    const isOffscreen = !isAccelerated() && "transferControlToOffscreen" in element;
    this.ctx = openContext(isOffscreen ? element.transferControlToOffscreen() : element, { alpha: false });
  }

  /** Fits the canvas to its element, clears it and resets its transform. True if its size has changed. */
  beginFrame(): boolean {
    const { canvas } = this.ctx;
    this.size = { x: this.element.clientWidth || 1, y: this.element.clientHeight || 1 };
    this.density = Math.max(pixelDensity(), Math.min(devicePixelRatio, 1));
    const hasChanged = this.fit(canvas, this.density);
    this.ctx.resetTransform();
    // A browser that has not yet shown the last frame can then skip drawing it.
    this.ctx.clearRect(0, 0, canvas.width, canvas.height);
    this.clearTextLayer();
    return hasChanged;
  }

  private fit(canvas: Context2D["canvas"], density: number): boolean {
    const [width, height] = [Math.round(this.size.x * density), Math.round(this.size.y * density)];
    if (canvas.width === width && canvas.height === height) return false;
    Object.assign(canvas, { width, height });
    return true;
  }

  private clearTextLayer(): void {
    const { element, density, size } = this;
    if (density >= fullDensity()) {
      this.textLayer?.canvas.remove();
      this.textLayer = undefined;
      textLayers.delete(this.ctx);
      return;
    }
    this.textLayer ??= openContext(document.createElement("canvas"));
    const { canvas } = this.textLayer;
    if (this.fit(canvas, fullDensity()) || !canvas.isConnected) {
      const box = `left:${element.offsetLeft}px;top:${element.offsetTop}px;width:${size.x}px;height:${size.y}px`;
      canvas.style.cssText = `position:absolute;pointer-events:none;${box}`;
      element.after(canvas);
    }
    this.textLayer.resetTransform();
    this.textLayer.clearRect(0, 0, canvas.width, canvas.height);
    textLayers.set(this.ctx, { ctx: this.textLayer, scale: fullDensity() / density });
  }
}
