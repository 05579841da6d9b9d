import { Container, Sprite } from "pixi.js";
import { noise } from "#shell/drawing";
import type { Scenery } from "../core";
import type { Stage } from "./stage";

const decalsPerPlot = 7;
const decalKinds = 6;
const patchKinds = 3;
/** The meadow goes on past the outer wall for as far as anybody can see. */
const viewsBeyondTheMap = 0.7;

/** The meadow, in square plots that each have a scatter of their own. */
export class Ground {
  readonly layer = new Container();
  private readonly plots: Container[] = [];
  private readonly plotSize: number;

  constructor(
    private readonly stage: Stage,
    { size, briefing }: Scenery,
  ) {
    const texture = stage.art.texture("ground");
    this.plotSize = texture.width;
    const beyond = Math.ceil((viewsBeyondTheMap * briefing.viewWidth) / this.plotSize);
    const across = Math.ceil(size / this.plotSize) + 2 * beyond;
    const turf = this.layer.addChild(new Container());
    for (let index = 0; index < across * across; ++index) {
      const [column, row] = [index % across, Math.floor(index / across)];
      const centre = { x: (column - beyond + 0.5) * this.plotSize, y: (row - beyond + 0.5) * this.plotSize };
      const grass = new Sprite({
        texture,
        anchor: 0.5,
        width: this.plotSize,
        height: this.plotSize,
        blendMode: "none",
        ...centre,
      });
      const scatter = this.scatter(column, row);
      scatter.position.copyFrom(centre);
      this.plots.push(turf.addChild(grass), this.layer.addChild(scatter));
    }
  }

  update(): void {
    for (const plot of this.plots) plot.visible = this.stage.camera.sees(plot, this.plotSize * 0.55);
  }

  private scatter(column: number, row: number): Container {
    let salt = 0;
    const draw = (): number => noise(column, row, ++salt);
    const place = (name: string, kinds: number, spread: number): Sprite => {
      const offset = (): number => (draw() - 0.5) * spread * this.plotSize;
      return this.stage.art.sprite(`${name}-${Math.floor(draw() * kinds)}`, offset(), offset());
    };
    const plot = new Container();
    if (draw() < 0.75) plot.addChild(place("patch", patchKinds, 0.33)).angle = 90 * Math.floor(draw() * 4);
    for (let i = 0; i < decalsPerPlot; ++i) plot.addChild(place("decal", decalKinds, 0.92));
    return plot;
  }
}
