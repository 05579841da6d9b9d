// Pixi otherwise compiles code at run time, which the page's content policy forbids.
import "pixi.js/unsafe-eval";
import { Container, WebGLRenderer } from "pixi.js";
import { pixelDensity } from "#web/base/preferences";
import type { Pictures } from "#web/engine/drawing";
import { isAccelerated } from "#web/engine/webgl";
import { Art } from "./art";
import { PlayerCamera } from "./camera";

/** The canvas, its renderer and its textures. */
export class Renderer {
  readonly stage = new Container();
  readonly camera = new PlayerCamera();
  private size = "";

  private constructor(
    private readonly webGl: WebGLRenderer,
    readonly art: Art,
    private readonly densest: number,
  ) {}

  static async open(canvas: HTMLCanvasElement, pictures: Pictures): Promise<Renderer> {
    const accelerated = isAccelerated();
    const webGl = new WebGLRenderer();
    await webGl.init({ canvas, antialias: accelerated, background: 0x27361f, skipExtensionImports: true });
    // The shader for a batch of many textures samples every one of them when it runs in software.
    if (!accelerated) webGl.limits.maxBatchableTextures = 1;
    return new Renderer(webGl, new Art(pictures), accelerated ? 2 : 1);
  }

  render(): void {
    const { webGl } = this;
    const resolution = pixelDensity(this.densest);
    const size = `${innerWidth} ${innerHeight} ${resolution}`;
    if (size !== this.size) webGl.resize(innerWidth, innerHeight, resolution);
    this.size = size;
    webGl.render(this.stage);
  }

  close(): void {
    this.stage.destroy({ children: true });
    this.art.destroy();
    // Pixi's pools would keep this match's buffers, and each match would add to them.
    this.webGl.destroy({ releaseGlobalResources: true });
  }
}
