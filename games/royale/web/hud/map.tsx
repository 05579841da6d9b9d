import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { clamp } from "#web/base/clamp";
import type { Vector } from "#web/base/vector";
import { openContext } from "#web/engine/drawing";
import { quality } from "#web/engine/quality";
import { type Hud, hasRespawns, type Scenery } from "../client";
import { t } from "../messages";
import { mapImageOf } from "./map-image";
import { MapPainter } from "./map-painter";

const redrawMs = (): number => (quality.peek() === "low" ? 125 : 50);
/** How much of the world the small map spans. */
const nearbySpan = 4400;
const narrowestWithNames = 250;

/** Draws the land in a square of the world, kept on the map, and returns a painter for the rest. */
function beginMap(canvas: HTMLCanvasElement, scenery: Scenery, centre: Vector, span: number): MapPainter {
  const ctx = openContext(canvas);
  const corner = (middle: number): number => clamp(middle - span / 2, 0, scenery.size - span);
  const pixels = Math.round(canvas.clientWidth * devicePixelRatio);
  if (canvas.width !== pixels || canvas.height !== pixels)
    Object.assign(canvas, { width: pixels, height: pixels });
  const scale = pixels / span;
  ctx.setTransform(scale, 0, 0, scale, -corner(centre.x) * scale, -corner(centre.y) * scale);
  ctx.lineJoin = "round";
  const painter = new MapPainter(ctx, span / canvas.clientWidth);
  painter.land(mapImageOf(scenery), scenery);
  return painter;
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
      if (!canvas || timeStamp - drawnAt < redrawMs()) return;
      drawnAt = timeStamp;
      const span = whole ? scenery.size : Math.min(nearbySpan, scenery.size);
      worldPerPx.current = span / canvas.clientWidth;
      const painter = beginMap(canvas, scenery, frame.eye, span);
      if (!hasRespawns(scenery.matchInfo)) painter.zone(frame, scenery);
      if (whole && canvas.clientWidth >= narrowestWithNames) painter.names(scenery);
      painter.flight(frame, scenery);
      painter.objectives(frame);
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

/** Where the player went. */
export function PathMap({
  scenery,
  result,
}: {
  scenery: Scenery;
  result: NonNullable<Hud["result"]>;
}): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const points = result.path.flatMap((life) => life.points);
    const range = (axis: "x" | "y"): [number, number] => {
      const all = points.map((point) => point[axis]);
      return [Math.min(scenery.size, ...all), Math.max(0, ...all)];
    };
    const [[left, right], [top, bottom]] = [range("x"), range("y")];
    const span = Math.min(scenery.size, Math.max(nearbySpan / 2, 1.3 * (right - left), 1.3 * (bottom - top)));
    if (!element.current) return;
    const painter = beginMap(
      element.current,
      scenery,
      { x: (left + right) / 2, y: (top + bottom) / 2 },
      span,
    );
    for (const [number, life] of result.path.entries()) painter.path(life.points, number < result.deaths);
  }, [scenery, result]);
  return <canvas ref={element} class="map-canvas path" role="img" aria-label={t("result.path")} />;
}
