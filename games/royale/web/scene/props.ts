import { EffectKind } from "#generated/royale_generated";
import { ease, noise } from "#web/engine/drawing";
import { baseOf } from "#web/engine/looks";
import { type Frame, landAt, type MatchInfo, type Scenery } from "../client";
import { shade } from "./art";
import type { Painter, StampLook } from "./painter";

type Prop = Frame["changedProps"][number];

const canopyKinds = 3;
/** Each is a bitmap of its own. */
const rotations = 4;

interface PropView extends Prop {
  shape: MatchInfo["obstacleKinds"][number];
  canopy: string;
  canopyAlpha: number;
  /** From 1 at a blow, down to 0. */
  wobble: number;
}

const around = (radius: number): StampLook => ({ width: 2.08 * radius, height: 2.08 * radius });

/** Trees, rocks, crates, furniture and the like, as they were last seen. */
export class Props {
  private readonly views = new Map<number, PropView>();
  private onScreen: PropView[] = [];

  constructor(
    private readonly painter: Painter,
    private readonly scenery: Scenery,
  ) {}

  update(frame: Frame, seconds: number): void {
    for (const prop of frame.changedProps) {
      const view = this.views.get(prop.id) ?? this.add(prop);
      if (view) view.soundness = prop.soundness;
    }
    const blows = frame.effects.filter(({ kind }) => kind === EffectKind.ObstacleHit);
    const reach = 1.1 * this.scenery.matchInfo.tile;
    this.onScreen = [...this.views.values()].filter((view) => this.painter.camera.sees(view, 2 * reach));
    for (const view of this.onScreen) {
      const isHit = blows.some(({ x, y }) => Math.abs(x - view.x) < reach && Math.abs(y - view.y) < reach);
      view.wobble = ease(isHit ? 1 : view.wobble, 0, seconds, 0.07);
      view.canopyAlpha = ease(
        view.canopyAlpha,
        frame.openCanopies.includes(view.id) ? 0.22 : 1,
        seconds,
        0.08,
      );
    }
  }

  /** Shadows, and what is left of things that are broken. */
  drawBelow(): void {
    const { painter } = this;
    for (const { x, y, shape, soundness } of this.onScreen) {
      if (soundness === 0) {
        painter.sprite(shape.letter === 0 ? `${shape.id}-remains` : "rubble", x, y, {
          rotation: 6 * noise(x, y, 3),
        });
      } else if (shape.square) {
        const drop = shape.radius / 100;
        painter.ctx.fillStyle = `${shade}42`;
        painter.ctx.fillRect(
          x + 11 * drop - shape.radius,
          y + 15 * drop - shape.radius,
          2 * shape.radius,
          2 * shape.radius,
        );
      } else {
        const drop = shape.canopy > 0 && shape.radius > 0 ? 28 : 16;
        const look = around(1.06 * Math.max(shape.radius, shape.canopy));
        painter.stamp("shadow", { x: x + 0.7 * drop, y: y + drop }, look);
      }
    }
  }

  drawSolid(): void {
    for (const view of this.onScreen) {
      const { x, y, shape, soundness } = view;
      const isUnderLeaves = shape.canopy > 1.5 * shape.radius && view.canopyAlpha >= 0.99;
      if (soundness === 0 || shape.radius === 0 || isUnderLeaves) continue;
      const rotation = shape.square ? 0 : (Math.floor(rotations * noise(x, y, 1)) + 0.5) / rotations - 0.5;
      this.draw(shape.id, view, { ...around(shape.radius), rotation }, { shrink: 0.06 });
      if (soundness < 0.9)
        this.draw(soundness < 0.5 ? "cracks-1" : "cracks-0", view, around(shape.radius), { shrink: 0.06 });
    }
  }

  drawCanopies(): void {
    for (const view of this.onScreen) {
      if (view.soundness === 0 || view.shape.canopy === 0) continue;
      const alpha = view.canopyAlpha < 0.99 ? view.canopyAlpha : 1;
      this.draw(view.canopy, view, { ...around(1.03 * view.shape.canopy), alpha }, { turn: 0.05 });
    }
  }

  /** It shrinks and turns by so much when it is hit. */
  private draw(name: string, view: PropView, look: StampLook, { shrink = 0, turn = 0 }): void {
    if (view.wobble < 0.02) {
      this.painter.stamp(name, view, look);
      return;
    }
    const size = look.width * (1 - shrink * view.wobble);
    const rotation = (look.rotation ?? 0) + turn * view.wobble;
    this.painter.sprite(name, view.x, view.y, { ...look, width: size, height: size, rotation });
  }

  private add(prop: Prop): PropView | undefined {
    const { obstacleKinds, lands } = this.scenery.matchInfo;
    const shape = obstacleKinds[prop.kind];
    if (shape === undefined || shape.id === "door") return undefined;
    const { x, y } = prop;
    // Trees of one kind grow near each other.
    const species = Math.floor(
      canopyKinds * noise(Math.floor(x / 1500), Math.floor(y / 1500), noise(x, y, 2) < 0.8 ? 0 : 1),
    );
    const native = `${shape.id}-canopy-${baseOf("lands", lands[landAt(this.scenery, prop)]?.id)}`;
    const canopy =
      [native, `${shape.id}-canopy-${species}`].find((name) => this.painter.art.drawings.has(name)) ??
      `${shape.id}-canopy-0`;
    const view = { ...prop, shape, canopy, canopyAlpha: 1, wobble: 0 };
    this.views.set(prop.id, view);
    return view;
  }
}
