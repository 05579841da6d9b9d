// Overlays on the world: teammates' names, pings, emotes and the aim line.

import { type Container, Graphics, Sprite, Text } from "pixi.js";
import { Life } from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import type { Camera } from "#web/engine/camera";
import { ease } from "#web/engine/drawing";
import { device } from "#web/engine/input/device";
import type { Frame, MatchInfo } from "../client";
import { type Art, outline, textStyle } from "./art";
import { type Part, viewList } from "./view-list";

/** In CSS px: a marker's distance from the screen's edges. One below the screen stays above the inventory. */
const margin = { side: 56, end: 44, pack: 140 };
const lineHeight = 17;

const matesIn = ({ hud }: Frame) => hud.mates.map((mate, id) => ({ ...mate, id }));

/** Keeps a marker at a constant screen size, and clamps it to the screen's edges. */
function pinToScreen(camera: Camera, view: Container, place: Vector): void {
  const { x, y } = camera.toScreen(place);
  view.position.copyFrom(
    camera.toWorld({
      x: clamp(x, margin.side, innerWidth - margin.side),
      y: clamp(y, margin.end, innerHeight - (y > innerHeight ? margin.pack : margin.end)),
    }),
  );
  view.scale.set(0.5 / camera.scale);
}

/** Moves a name down until it overlaps none of `others`. */
function stackUnder(others: Container[], name: Text, line: number): void {
  for (const other of others.sort((a, b) => a.y - b.y)) {
    const beside = Math.abs(other.x - name.x) >= (other.width + name.width) / 2;
    if (!beside && Math.abs(other.y - name.y) < line) name.y = other.y + line;
  }
}

export function mateNames(camera: Camera, { bodyRadius }: MatchInfo): Part {
  const names: Part = viewList({
    select: (frame) =>
      matesIn(frame).filter(
        ({ own, life }) => !own && life !== Life.Dead && frame.hud.everybody.length === 0,
      ),
    make: ({ id }) => new Text({ anchor: 0.5, style: textStyle(28, palette.value.players[id], 7) }),
    update(view, mate, _, { figures }) {
      const at = figures.find((figure) => figure.mate === mate.id) ?? mate.at;
      view.text = mate.name;
      pinToScreen(camera, view, { x: at.x, y: at.y + 2.1 * bodyRadius });
      const placed = names.layer.children.slice(0, names.layer.getChildIndex(view));
      stackUnder(placed, view, lineHeight / camera.scale);
    },
  });
  return names;
}

function drawPin(place: number): Graphics {
  const pin = new Graphics().moveTo(0, 0).bezierCurveTo(-64, -78, 64, -78, 0, 0).closePath();
  return pin
    .fill(palette.value.players[place])
    .stroke({ color: outline, width: 5, join: "round" })
    .circle(0, -38, 7)
    .fill(outline);
}

export const pings = (camera: Camera): Part =>
  viewList({
    select: (frame) => matesIn(frame).flatMap(({ id, ping }) => (ping ? [{ ...ping, id }] : [])),
    make: ({ id }) => drawPin(id),
    update: (view, { x, y }) =>
      pinToScreen(camera, view, { x, y: y - 8 * Math.abs(Math.sin(performance.now() / 200)) }),
  });

export const emotes = (art: Art, { bodyRadius }: MatchInfo): Part =>
  viewList({
    select: ({ figures }) => figures.filter(({ emote }) => emote > 0),
    make: () => new Sprite({ anchor: 0.5, scale: 0 }),
    update(view, figure, seconds) {
      view.texture = art.texture(`emote-${figure.emote}`);
      view.position.set(figure.x, figure.y - 3 * bodyRadius);
      view.scale.set(ease(view.scale.x, 1.15, seconds, 0.06));
    },
  });

/** A stick has no pointer to show where it aims. */
export function aimLine({ weapons }: MatchInfo): Part {
  const layer = new Graphics();
  for (let x = 110; x < 460; x += 38)
    layer.circle(x, 0, 4.5).fill({ color: 0xffffff, alpha: 0.85 - x / 700 });
  const update = ({ figures, hud }: Frame): void => {
    const own = figures.find((figure) => figure.own);
    const holdsGun = own !== undefined && !own.knocked && (weapons[own.weapon]?.magazine ?? 0) > 0;
    layer.visible = holdsGun && device.peek() !== "keyboard" && !hud.watching;
    if (own) layer.updateTransform({ x: own.x, y: own.y, rotation: own.aim });
  };
  return { layer, update };
}
