import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { openContext } from "#web/engine/drawing";
import type { KnownCell } from "../known-map";
import { t } from "../messages";
import type { HudState } from "../presenter";
import { Ground, PropKind } from "../wire";

const span = { x: 68, y: 52 };
const scale = 3;
const propColours: Partial<Record<PropKind, string>> = {
  [PropKind.Chest]: "#ffd84a",
  [PropKind.Item]: "#8fe8f5",
  [PropKind.Stairs]: "#c49bff",
  [PropKind.OpenStairs]: "#c49bff",
  [PropKind.Trap]: "#ff8a2e",
  [PropKind.Lever]: "#ff8fb0",
  [PropKind.Shrine]: "#ff8fb0",
  [PropKind.Ware]: "#ffd84a",
  [PropKind.Offer]: "#8fe8f5",
  [PropKind.Gold]: "#d99a26",
  [PropKind.Key]: "#ffd84a",
};
const largeProps = [PropKind.Stairs, PropKind.OpenStairs];
const groundColours: Partial<Record<Ground, string>> = {
  [Ground.Grass]: "#3c6a3e",
  [Ground.Oil]: "#4a3a2a",
  [Ground.Water]: "#2f5a9e",
  [Ground.Ice]: "#7fb0c8",
  [Ground.Web]: "#77738a",
  [Ground.Chasm]: "#000",
  [Ground.Door]: "#a8703c",
  [Ground.OpenDoor]: "#7a5230",
  [Ground.LockedDoor]: "#ffd84a",
  [Ground.Gate]: "#ff8fb0",
};

function colourOf({ wall, visible, ground, fire, gas }: KnownCell): string {
  if (visible && fire > 0) return "#ff8a2e";
  if (visible && gas > 0) return "#9ab83c";
  return groundColours[ground] ?? (wall ? "#8c86a8" : visible ? "#5a4f6e" : "#352e48");
}

/** The minimap's top left cell. It centres a floor that fits, and otherwise follows the hero. */
function cornerOf({ floorInfo, view: { hero } }: HudState): Vector {
  const along = (size: number, fits: number, middle: number): number =>
    Math.floor(size <= fits ? (size - fits) / 2 : middle - fits / 2);
  return { x: along(floorInfo.width, span.x, hero.x), y: along(floorInfo.height, span.y, hero.y) };
}

function draw(ctx: CanvasRenderingContext2D, hud: HudState): void {
  const { knownMap, view } = hud;
  const corner = cornerOf(hud);
  const dot = ({ x, y }: Vector, colour: string, spread = 0): void => {
    ctx.fillStyle = colour;
    ctx.fillRect(
      (x - corner.x) * scale - spread,
      (y - corner.y) * scale - spread,
      scale + 2 * spread,
      scale + 2 * spread,
    );
  };
  ctx.clearRect(0, 0, span.x * scale, span.y * scale);
  for (let y = 0; y < span.y; ++y) {
    for (let x = 0; x < span.x; ++x) {
      const cell = knownMap.at(corner.x + x, corner.y + y);
      if (cell) dot(cell, colourOf(cell));
    }
  }
  for (const prop of view.props) {
    const colour = propColours[prop.kind];
    if (colour) dot(prop, colour, largeProps.includes(prop.kind) ? 2 : 0);
  }
  for (const mob of view.mobs) dot(mob, mob.hostile ? palette.value.bad : palette.value.good);
  for (const friend of view.friends) dot(friend, "#6fd8ff", 1);
  dot(view.hero, "#fff", 1);
}

export function Minimap({ hud, onPick }: { hud: HudState; onPick(cell: Vector): void }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current) draw(openContext(canvas.current), hud);
  }, [hud]);
  const pick = ({ offsetX, offsetY }: MouseEvent): void => {
    const size = (canvas.current?.clientWidth ?? 1) / span.x;
    const { x, y } = cornerOf(hud);
    onPick({ x: x + Math.floor(offsetX / size), y: y + Math.floor(offsetY / size) });
  };
  return (
    <canvas
      ref={canvas}
      class="minimap"
      width={span.x * scale}
      height={span.y * scale}
      aria-label={t("minimap")}
      onClick={pick}
    />
  );
}
