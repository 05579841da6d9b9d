import { Life } from "#generated/royale_generated";
import type { Frame } from "../client";
import type { Painter } from "./painter";

const fadeSeconds = 0.5;
/** As a share of the screen's shorter side. */
const depth = 0.1;

/** Reddens the edges of the screen at each wound. As a layer of the page it would be blended over the whole window. */
export class DamageFlash {
  private seen: { health: number; life: Life } | undefined;
  private strength = 0;

  constructor(private readonly painter: Painter) {}

  draw({ hud }: Frame, seconds: number): void {
    const [seen, life, health] = [this.seen, hud.life, Math.ceil(hud.health)];
    this.seen = { health, life };
    this.strength -= seconds / fadeSeconds;
    const isPlaying = hud.result === null && hud.everybody.length === 0;
    // A revival lowers the number too, since it ends the knock bar.
    const isWounded = seen && (life === seen.life ? health < seen.health : life === Life.Knocked);
    if (isPlaying && isWounded) this.strength = 1;
    if (this.strength > 0) this.paint();
  }

  private paint(): void {
    const { x: width, y: height } = this.painter.camera.viewport;
    const reach = Math.round(depth * Math.min(width, height));
    this.painter.onScreen((ctx) => {
      const fadeInward = (x: number, y: number, toX: number, toY: number): void => {
        const fade = ctx.createLinearGradient(x, y, toX, toY);
        fade.addColorStop(0, `rgb(214 30 20 / ${0.4 * this.strength})`);
        fade.addColorStop(1, "rgb(214 30 20 / 0)");
        ctx.fillStyle = fade;
        ctx.fillRect(x, y, toX - x || width, toY - y || height);
      };
      fadeInward(0, 0, reach, 0);
      fadeInward(width, 0, width - reach, 0);
      fadeInward(0, 0, 0, reach);
      fadeInward(0, height, 0, height - reach);
    });
  }
}
