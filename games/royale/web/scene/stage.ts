// Pixi otherwise compiles code at run time, which the page's content policy forbids.
import "pixi.js/unsafe-eval";
import { Container, WebGLRenderer } from "pixi.js";
import { pixelDensity } from "#web/base/preferences";
import type { Pictures } from "#web/engine/drawing";
import { isAccelerated } from "#web/engine/webgl";
import { Art } from "./art";
import { PlayerCamera } from "./camera";

/** The canvas, its renderer and its textures. */
export class Stage {
  readonly root = new Container();
  readonly camera = new PlayerCamera();
  private size = "";

  private constructor(
    private readonly renderer: WebGLRenderer,
    readonly art: Art,
    private readonly densest: number,
  ) {}

  static async open(canvas: HTMLCanvasElement, pictures: Pictures): Promise<Stage> {
    const accelerated = isAccelerated();
    const renderer = new WebGLRenderer();
    await renderer.init({ canvas, antialias: accelerated, background: 0x27361f, skipExtensionImports: true });
    // The shader for a batch of many textures samples every one of them when it runs in software.
    if (!accelerated) renderer.limits.maxBatchableTextures = 1;
    return new Stage(renderer, new Art(pictures), accelerated ? 2 : 1);
  }

  render(): void {
    const { renderer } = this;
    const resolution = pixelDensity(this.densest);
    const size = `${innerWidth} ${innerHeight} ${resolution}`;
    if (size !== this.size) renderer.resize(innerWidth, innerHeight, resolution);
    this.size = size;
    renderer.render(this.root);
  }

  close(): void {
    this.root.destroy({ children: true });
    this.art.destroy();
    // Pixi's pools would keep this match's buffers, and each match would add to them.
    this.renderer.destroy({ releaseGlobalResources: true });
  }
}
