import { Air, Life } from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { font } from "#web/engine/drawing";
import type { Frame, Scenery } from "../client";
import { t } from "../messages";
import { pathThrough } from "../scene/courses";
import { hillColour } from "../scene/objectives";

const ink = "#22201c";
const pin = "M0 0C-16-20 16-20 0 0z";
const cross = "M-7-4l3-3 4 4 4-4 3 3-4 4 4 4-3 3-4-4-4 4-3-3 4-4z";

/** Draws the map in world coordinates. `px` is the world size of one CSS pixel. */
export class MapPainter {
  constructor(
    private readonly ctx: CanvasRenderingContext2D,
    private readonly px: number,
  ) {}

  land(picture: HTMLCanvasElement, { size }: Scenery): void {
    this.ctx.drawImage(picture, 0, 0, size, size);
  }

  names({ size, matchInfo }: Scenery): void {
    const { ctx } = this;
    ctx.font = `900 ${Math.min(14 * this.px, size / 38)}px ${font}`;
    ctx.textAlign = "center";
    ctx.fillStyle = "#fff";
    ctx.strokeStyle = ink;
    ctx.lineWidth = 3 * this.px;
    for (const { name, centre } of matchInfo.places.filter((place) => place.name !== "")) {
      const text = t.named(`place.${name}`);
      const half = ctx.measureText(text).width / 2 + 2 * this.px;
      const x = clamp(centre.x, half, size - half);
      ctx.strokeText(text, x, centre.y);
      ctx.fillText(text, x, centre.y);
    }
  }

  airdrops({ airdrops }: Frame): void {
    for (const drop of airdrops) this.mark(drop, "M-9-3a9 8 0 0 1 18 0L3 4h1v6h-8V4h1z", "#ff8a3c");
  }

  objectives({ alarms, beacons, hud: { scores, mates } }: Frame): void {
    if (mates.some(({ life }) => life === Life.Dead))
      for (const beacon of beacons) this.mark(beacon, "M0-8l6 8H2.5v6h-5V0H-6z", palette.value.good);
    for (const alarm of alarms) this.mark(alarm, "M-7 6V3h1.5a5.5 9 0 1 1 11 0H7v3z", "#ff4a3a");
    if (!scores?.hill) return;
    this.stroke(this.circle(scores.hill, scores.hill.radius), hillColour(scores), 2);
    this.mark(scores.hill, "M-1 2v-14l11 4-9 4v6z", hillColour(scores));
  }

  flight({ plane, eye, hud: { descent } }: Frame, { matchInfo: { flight } }: Scenery): void {
    if (plane) {
      this.stroke(new Path2D(pathThrough([flight.start, flight.end])), "#ffffffb3", 3);
      this.mark(
        plane,
        "M14 0l-3-2.5H4L-1-14h-4l2 11.5h-6L-12-6h-2l1 6-1 6h2l3-3.5h6L-5 14h4L4 2.5h7z",
        "#fff",
        plane.heading,
      );
    }
    if (!descent?.chosen) return;
    this.ctx.setLineDash([4 * this.px, 4 * this.px]);
    this.stroke(new Path2D(pathThrough([eye, descent.landing])), "#ffd83e", 2);
    this.ctx.setLineDash([]);
    this.mark(descent.landing, cross, "#ffd83e");
  }

  /** One life: from a dot to a cross, unless they lived. */
  path(points: Vector[], died: boolean): void {
    const [first, last] = [points[0], points.at(-1)];
    if (!first || !last) return;
    this.stroke(new Path2D(pathThrough(points)), ink, 4.5);
    this.stroke(new Path2D(pathThrough(points)), "#ffd83e", 2);
    this.mark(first, "M-3 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0z", "#fff");
    if (died) this.mark(last, cross, palette.value.bad);
  }

  zone({ zone: { now, next, toSafety, bearing }, eye }: Frame, { size }: Scenery): void {
    const { ctx } = this;
    const storm = this.circle(now, now.radius);
    storm.rect(-size, -size, 3 * size, 3 * size);
    ctx.fillStyle = "#6a28b899";
    ctx.fill(storm, "evenodd");
    if (now.radius <= 0) return;
    this.stroke(this.circle(now, now.radius), "#e3b8ff", 2);
    this.stroke(this.circle(next, next.radius), ink, 4);
    this.stroke(this.circle(next, next.radius), "#fff", 2);
    ctx.setLineDash([4 * this.px, 4 * this.px]);
    this.stroke(
      new Path2D(`M${eye.x} ${eye.y}l${toSafety * Math.cos(bearing)} ${toSafety * Math.sin(bearing)}`),
      "#fff",
      2,
    );
    ctx.setLineDash([]);
  }

  people({ hud, figures }: Frame): void {
    const diamond = hud.spotted.length > 20 ? "M0-2l2 2-2 2-2-2z" : "M0-5l5 5-5 5-5-5z";
    for (const enemy of hud.spotted) this.mark(enemy, diamond, palette.value.bad);
    hud.mates.forEach((mate, place) => {
      const colour = palette.value.players[place] ?? "#fff";
      if (mate.ping) this.mark(mate.ping, pin, colour);
      if (hud.descent?.air === Air.Aboard) return;
      if (mate.own)
        this.mark(mate.at, "M9 0L-6 6.5l3-6.5-3-6.5z", colour, figures.find(({ own }) => own)?.aim);
      else if (mate.life === Life.Standing)
        this.mark(mate.at, "M-5 0a5 5 0 1 0 10 0 5 5 0 1 0-10 0z", colour);
      else if (mate.life === Life.Knocked) this.mark(mate.at, "M-2-7h4v5h5v4H2v5h-4V2h-5v-4h5z", colour);
    });
  }

  private circle({ x, y }: Vector, radius: number): Path2D {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return path;
  }

  private stroke(path: Path2D, colour: string, width: number): void {
    this.ctx.strokeStyle = colour;
    this.ctx.lineWidth = width * this.px;
    this.ctx.stroke(path);
  }

  private mark({ x, y }: Vector, shape: string, colour: string, angle = 0): void {
    const path = new Path2D();
    path.addPath(
      new Path2D(shape),
      new DOMMatrix()
        .translate(x, y)
        .scale(this.px)
        .rotate((angle * 180) / Math.PI),
    );
    this.stroke(path, ink, 3);
    this.ctx.fillStyle = colour;
    this.ctx.fill(path);
  }
}
