import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Life } from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { font, openContext } from "#web/engine/drawing";
import { quality } from "#web/engine/quality";
import type { Frame, Scenery } from "../client";
import { t } from "../messages";
import { mapImageOf } from "./map-image";

const ink = "#22201c";
const redrawMs = (): number => (quality.peek() === "low" ? 125 : 50);
/** How much of the world the small map spans. */
const nearbySpan = 4400;
const narrowestWithNames = 250;

/** Draws the map in world coordinates. `px` is the world size of one CSS pixel. */
class MapPainter {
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
      if (mate.ping) this.mark(mate.ping, "M0 0C-16-20 16-20 0 0z", colour);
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

interface MapViewProps {
  /** The whole map, or else the part around the player. */
  whole: boolean;
  onPick?(place: Vector): void;
}

export function MapView({ whole, onPick }: MapViewProps): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  const worldPerPx = useRef(1);
  useEffect(() => {
    let drawnAt = Number.NEGATIVE_INFINITY;
    const draw = ({ detail: { frame, scenery }, timeStamp }: WindowEventMap["royale:frame"]): void => {
      const canvas = element.current;
      const ctx = canvas && openContext(canvas);
      if (!canvas || !ctx || timeStamp - drawnAt < redrawMs()) return;
      drawnAt = timeStamp;
      const span = whole ? scenery.size : Math.min(nearbySpan, scenery.size);
      const corner = (centre: number): number => clamp(centre - span / 2, 0, scenery.size - span);
      worldPerPx.current = span / canvas.clientWidth;
      const pixels = Math.round(canvas.clientWidth * devicePixelRatio);
      if (canvas.width !== pixels || canvas.height !== pixels)
        Object.assign(canvas, { width: pixels, height: pixels });
      const scale = pixels / span;
      ctx.setTransform(scale, 0, 0, scale, -corner(frame.eye.x) * scale, -corner(frame.eye.y) * scale);
      ctx.lineJoin = "round";
      const painter = new MapPainter(ctx, worldPerPx.current);
      painter.land(mapImageOf(scenery), scenery);
      painter.zone(frame, scenery);
      if (whole && canvas.clientWidth >= narrowestWithNames) painter.names(scenery);
      painter.airdrops(frame);
      painter.people(frame);
    };
    window.addEventListener("royale:frame", draw);
    return () => window.removeEventListener("royale:frame", draw);
  }, [whole]);
  const pick = ({ offsetX, offsetY }: PointerEvent): void =>
    onPick?.({ x: offsetX * worldPerPx.current, y: offsetY * worldPerPx.current });
  return <canvas ref={element} class="map-canvas" onPointerDown={pick} />;
}
