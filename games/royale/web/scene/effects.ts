import { Container, Text } from "pixi.js";
import { EffectKind, Life } from "#generated/royale_generated";
import type { Vector } from "#web/base/vector";
import { Particles } from "#web/engine/particles";
import { type Effect, type Frame, type MatchInfo, obstacleId, weaponId } from "../client";
import { textStyle } from "./art";
import type { Renderer } from "./renderer";
import { viewList } from "./view-list";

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
/** The camera shake of each gun, in CSS px. */
const kick: Record<string, number> = { pistol: 1.5, shotgun: 5.5, sniper: 4.5, smg: 1.25, rifle: 2 };
const maxParticles = 400;

/** How far a particle has gone at a starting speed of 1, slowed by drag. */
const coasted = (age: number): number => 0.175 * (1 - Math.exp(-6 * age));

/** Sparks, splinters, blasts, graves and damage numbers. */
export class Effects {
  private graves: Vector[] = [];
  private readonly stones = viewList({
    select: () => this.graves,
    make: () => this.renderer.art.sprite("grave"),
    update: (stone, grave) => stone.position.copyFrom(grave),
  });
  private readonly scorches = new Container();
  readonly below = new Container({ children: [this.scorches, this.stones.layer] });
  readonly particles = new Container();
  readonly numbers = new Container();
  private readonly running = new Particles();

  constructor(
    private readonly renderer: Renderer,
    private readonly matchInfo: MatchInfo,
  ) {}

  update(frame: Frame, seconds: number): void {
    const { effects, hud } = frame;
    // A replay can go backward, and knows of every death.
    if (hud.everybody.length > 0)
      this.graves = hud.everybody.filter(({ life }) => life === Life.Dead).map(({ at }) => at);
    else this.graves.push(...effects.filter(({ kind }) => kind === EffectKind.Death));
    this.stones.update(frame, seconds);
    for (const effect of effects) this.show(effect);
    // The pellets of one shot make one number.
    const dealt = effects.filter(({ damage }) => damage > 0);
    if (dealt[0])
      this.float(
        dealt[0],
        dealt.reduce((sum, { damage }) => sum + damage, 0),
        dealt.some(({ kind }) => kind === EffectKind.HeadHit),
      );
    this.running.advance(seconds);
    this.running.draw();
  }

  private show(effect: Effect): void {
    const back = { toward: effect.angle + Math.PI, fan: 1.1 };
    const onward = { toward: effect.angle, fan: 0.7 };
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
      default: {
        const count = effect.kind === EffectKind.HeadHit ? 10 : 5;
        this.burst(effect, { picture: "puff", tint: 0xe5493b, count, speed: 520, size: 0.8, ...onward });
        if (effect.onMe) this.renderer.camera.shake(4.5);
      }
    }
  }

  private shot(effect: Effect): void {
    const strength = kick[weaponId(this.matchInfo, effect.detail)];
    if (strength === undefined) return;
    if (effect.byMe) this.renderer.camera.shake(strength);
    const reach = this.matchInfo.handReach;
    const breech = {
      x: effect.x + reach * Math.cos(effect.angle),
      y: effect.y + reach * Math.sin(effect.angle),
    };
    const aside = { toward: effect.angle + 1.8, fan: 0.3 };
    this.burst(breech, { picture: "chip", tint: 0xffc84a, count: 1, speed: 480, size: 0.6, ...aside });
  }

  private blast(at: Vector): void {
    const { art, camera } = this.renderer;
    const radius = Math.max(...this.matchInfo.weapons.map(({ blast }) => blast));
    const flash = this.particles.addChild(art.sized("blast", 1.5 * radius, at.x, at.y));
    this.animate(flash, 0.3, { spin: 1 });
    this.animate(this.scorches.addChild(art.sprite("scorch", at.x, at.y)), 20, {});
    this.burst(at, { picture: "puff", tint: 0x6b645c, count: 14, speed: 5 * radius, size: 4 });
    this.burst(at, { picture: "chip", tint: 0xffb43a, count: 20, speed: 6 * radius, size: 1.1 });
    camera.shake(Math.max(0, 10 - (2 * Math.hypot(at.x - camera.centre.x, at.y - camera.centre.y)) / radius));
  }

  private burst(at: Vector, { picture, tint, count, speed, size, toward = 0, fan = Math.PI }: Burst): void {
    for (let i = 0; i < count && this.running.count < maxParticles; ++i) {
      const view = this.particles.addChild(this.renderer.art.sprite(picture, at.x, at.y));
      view.tint = tint;
      view.scale.set(size * (0.6 + 0.6 * Math.random()));
      const [angle, pace] = [toward + fan * (2 * Math.random() - 1), speed * (0.35 + 0.65 * Math.random())];
      this.animate(view, 0.35 + 0.35 * Math.random(), {
        vx: pace * Math.cos(angle),
        vy: pace * Math.sin(angle),
        spin: 16 * (Math.random() - 0.5),
      });
    }
  }

  private float(at: Vector, damage: number, headshot: boolean): void {
    const style = headshot ? textStyle(64, 0xffd83e, 9) : textStyle(46, 0xffffff, 9);
    const view = this.numbers.addChild(
      new Text({ text: headshot ? `${damage}!` : damage, style, anchor: 0.5, x: at.x, y: at.y - 45 }),
    );
    this.animate(view, 0.9, { vx: 200 * (Math.random() - 0.5), vy: -330 });
  }

  /** Moves, spins and fades a view from where it is now, and destroys it after `life` seconds. */
  private animate(view: Container, life: number, { vx = 0, vy = 0, spin = 0 }): void {
    const { x, y } = view;
    this.running.add({
      life,
      draw: (_, { age, alpha }) => {
        const distance = coasted(age);
        view.position.set(x + vx * distance, y + vy * distance);
        view.rotation = spin * age;
        view.alpha = alpha;
      },
      dispose: () => view.destroy(),
    });
  }
}
