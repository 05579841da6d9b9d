import { Container, type Sprite } from "pixi.js";
import { EffectKind } from "#generated/royale_generated";
import type { Frame } from "../client";
import type { Renderer } from "./renderer";

const fadeSeconds = 0.9;
/** In CSS px. */
const fromThePlayer = 96;

/** Arcs around the player, toward shots that are heard and not seen. */
export class SoundIndicators {
  readonly layer = new Container();
  private readonly arcs = new Map<number, Sprite>();

  constructor(private readonly renderer: Renderer) {}

  update({ effects, eye }: Frame, seconds: number): void {
    for (const arc of this.arcs.values()) arc.alpha = Math.max(0, arc.alpha - seconds / fadeSeconds);
    for (const { kind, angle } of effects) {
      if (kind === EffectKind.Heard) (this.arcs.get(angle) ?? this.add(angle)).alpha = 0.9;
    }
    this.layer.position.copyFrom(eye);
    this.layer.scale.set(1 / this.renderer.camera.scale);
  }

  private add(angle: number): Sprite {
    const arc = this.renderer.art.sprite(
      "heard",
      fromThePlayer * Math.cos(angle),
      fromThePlayer * Math.sin(angle),
    );
    arc.updateTransform({ rotation: angle, scaleX: 0.4, scaleY: 0.4 });
    this.arcs.set(angle, arc);
    return this.layer.addChild(arc);
  }
}
