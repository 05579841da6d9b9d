import { Container, type Sprite, Text } from "pixi.js";
import { EffectKind, Life } from "#generated/royale_generated";
import { font } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import { type Effect, type Frame, type MatchInfo, obstacleId, weaponId } from "../core";
import { outline } from "./art";
import { Cast } from "./cast";
import type { Stage } from "./stage";

interface Mote {
  view: Container;
  velocity: Vector;
  spin: number;
  life: number;
  left: number;
}

interface Burst {
  picture: "chip" | "puff" | "leaf";
  tint: number;
  count: number;
  speed: number;
  size: number;
  /** Around this direction, by up to `fan` to either side; everywhere if left out. */
  toward?: number;
  fan?: number;
}

const debris: Record<string, number> = {
  tree: 0xa9743c,
  rock: 0xb4b9b7,
  crate: 0xdda75f,
  door: 0xa9743c,
  bush: 0x5f9a3c,
};
const kick: Record<string, number> = { pistol: 3, shotgun: 11, sniper: 9, smg: 2.5, rifle: 4 };
const mostMotes = 400;

/** Sparks, splinters, blasts, graves and damage numbers. */
export class Effects {
  private graves: Vector[] = [];
  private readonly stones = new Cast<Vector, Sprite>(
    (_, index) => index,
    () => this.stage.art.sprite("grave"),
  );
  private readonly scorches = new Container();
  readonly below = new Container({ children: [this.scorches, this.stones.layer] });
  readonly particles = new Container();
  readonly numbers = new Container();
  private motes: Mote[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly matchInfo: MatchInfo,
  ) {}

  update({ effects, hud }: Frame, seconds: number): void {
    // A replay can go backward, and knows of every death.
    if (hud.everybody.length > 0)
      this.graves = hud.everybody.filter(({ life }) => life === Life.Dead).map(({ at }) => at);
    else this.graves.push(...effects.filter(({ kind }) => kind === EffectKind.Death));
    this.stones.show(this.graves, (stone, grave) => stone.position.copyFrom(grave));
    for (const effect of effects) this.show(effect);
    // The pellets of one shot make one number.
    const dealt = effects.filter(({ damage }) => damage > 0);
    if (dealt[0])
      this.float(
        dealt[0],
        dealt.reduce((sum, { damage }) => sum + damage, 0),
        dealt.some(({ kind }) => kind === EffectKind.HeadHit),
      );
    this.motes = this.motes.filter((mote) => this.move(mote, seconds));
  }

  private show(effect: Effect): void {
    const back = { toward: effect.angle + Math.PI, fan: 1.1 };
    const obstacle = obstacleId(this.matchInfo, effect.detail);
    const tint = debris[obstacle] ?? 0xffffff;
    switch (effect.kind) {
      case EffectKind.Shot:
        this.shot(effect);
        break;
      case EffectKind.WallHit:
        this.burst(effect, { picture: "puff", tint: 0xf4e2b8, count: 4, speed: 260, size: 1, ...back });
        break;
      case EffectKind.ObstacleHit:
        this.burst(effect, { picture: "chip", tint, count: 4, speed: 420, size: 0.9, ...back });
        break;
      case EffectKind.Break:
        this.burst(effect, { picture: "puff", tint: 0xf4ecd8, count: 10, speed: 600, size: 3.5 });
        this.burst(effect, { picture: "chip", tint, count: 18, speed: 950, size: 1.6 });
        if (obstacle === "tree" || obstacle === "bush")
          this.burst(effect, { picture: "leaf", tint: 0xffffff, count: 24, speed: 1100, size: 1.6 });
        break;
      case EffectKind.Blast:
        this.blast(effect);
        break;
      case EffectKind.Heard:
        break;
      case EffectKind.Death:
        this.burst(effect, { picture: "puff", tint: 0xffffff, count: 12, speed: 520, size: 2.2 });
        break;
      default:
        this.burst(effect, {
          picture: "puff",
          tint: 0xe5493b,
          count: effect.kind === EffectKind.HeadHit ? 10 : 5,
          speed: 520,
          size: 0.8,
          toward: effect.angle,
          fan: 0.7,
        });
        if (effect.onMe) this.stage.camera.shake(9);
    }
  }

  private shot(effect: Effect): void {
    const strength = kick[weaponId(this.matchInfo, effect.detail)];
    if (strength === undefined) return;
    if (effect.byMe) this.stage.camera.shake(strength);
    const reach = this.matchInfo.handReach;
    const breech = {
      x: effect.x + reach * Math.cos(effect.angle),
      y: effect.y + reach * Math.sin(effect.angle),
    };
    this.burst(breech, {
      picture: "chip",
      tint: 0xffc84a,
      count: 1,
      speed: 480,
      size: 0.6,
      toward: effect.angle + 1.8,
      fan: 0.3,
    });
  }

  private blast(at: Vector): void {
    const { art, camera } = this.stage;
    const radius = Math.max(...this.matchInfo.weapons.map(({ blast }) => blast));
    const flash = this.particles.addChild(art.sprite("blast", at.x, at.y));
    flash.setSize(1.5 * radius);
    const still = { velocity: { x: 0, y: 0 }, spin: 0 };
    this.motes.push({ view: flash, ...still, spin: 1, life: 0.3, left: 0.3 });
    this.motes.push({
      view: this.scorches.addChild(art.sprite("scorch", at.x, at.y)),
      ...still,
      life: 20,
      left: 20,
    });
    this.burst(at, { picture: "puff", tint: 0x6b645c, count: 14, speed: 5 * radius, size: 4 });
    this.burst(at, { picture: "chip", tint: 0xffb43a, count: 20, speed: 6 * radius, size: 1.1 });
    camera.shake(Math.max(0, 20 - (4 * Math.hypot(at.x - camera.centre.x, at.y - camera.centre.y)) / radius));
  }

  private burst(at: Vector, { picture, tint, count, speed, size, toward = 0, fan = Math.PI }: Burst): void {
    for (let i = 0; i < count && this.motes.length < mostMotes; ++i) {
      const view = this.particles.addChild(this.stage.art.sprite(picture, at.x, at.y));
      view.tint = tint;
      view.scale.set(size * (0.6 + 0.6 * Math.random()));
      const [angle, pace] = [toward + fan * (2 * Math.random() - 1), speed * (0.35 + 0.65 * Math.random())];
      const life = 0.35 + 0.35 * Math.random();
      this.motes.push({
        view,
        velocity: { x: pace * Math.cos(angle), y: pace * Math.sin(angle) },
        spin: 16 * (Math.random() - 0.5),
        life,
        left: life,
      });
    }
  }

  private float(at: Vector, damage: number, headshot: boolean): void {
    const style = {
      fontFamily: font,
      fontWeight: "900",
      fontSize: headshot ? 64 : 46,
      fill: headshot ? 0xffd83e : 0xffffff,
      stroke: { color: outline, width: 9, join: "round" },
    } as const;
    const view = this.numbers.addChild(
      new Text({ text: headshot ? `${damage}!` : damage, style, anchor: 0.5, x: at.x, y: at.y - 45 }),
    );
    this.motes.push({
      view,
      velocity: { x: 200 * (Math.random() - 0.5), y: -330 },
      spin: 0,
      life: 0.9,
      left: 0.9,
    });
  }

  private move(mote: Mote, seconds: number): boolean {
    const { view, velocity } = mote;
    mote.left -= seconds;
    if (mote.left <= 0) {
      view.destroy();
      return false;
    }
    const drag = Math.exp(-6 * seconds);
    view.position.set(view.x + velocity.x * seconds, view.y + velocity.y * seconds);
    view.rotation += mote.spin * seconds;
    view.alpha = Math.min(1, (2.5 * mote.left) / mote.life);
    mote.velocity = { x: velocity.x * drag, y: velocity.y * drag };
    return true;
  }
}
