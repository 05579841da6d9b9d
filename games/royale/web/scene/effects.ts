import { EffectKind, Life, ShotLook } from "#generated/royale_generated";
import type { Vector } from "#web/base/vector";
import { drawText } from "#web/engine/drawing";
import { CanvasParticles } from "#web/engine/particles";
import { thinned } from "#web/engine/quality";
import { type Effect, type Frame, hasRespawns, type MatchInfo, obstacleId } from "../client";
import { outline } from "./art";
import type { Painter } from "./painter";

interface Burst {
  picture: "chip" | "puff" | "leaf" | "shard";
  tint: string;
  count: number;
  speed: number;
  size: number;
  /** Around this direction, by up to `fan` to either side; everywhere if left out. */
  toward?: number;
  fan?: number;
}

const debris: Record<string, string> = {
  tree: "#a9743c",
  rock: "#b4b9b7",
  crate: "#dda75f",
  door: "#a9743c",
  bush: "#5f9a3c",
  statue: "#b4b9b7",
  machine: "#8d99a3",
  barrel: "#c9432f",
  gas_tank: "#c9432f",
  fuel_tank: "#e9e4da",
  corn: "#9ab83c",
  haystack: "#e3c257",
  hay_bale: "#e3c257",
};
const maxParticles = 400;

/** How far a particle has gone at a starting speed of 1, slowed by drag. */
const coasted = (age: number): number => 0.175 * (1 - Math.exp(-6 * age));

/** Sparks, splinters, blasts, graves and damage numbers. */
export class Effects {
  private graves: Vector[] = [];
  private readonly scorches = new CanvasParticles();
  readonly particles = new CanvasParticles();
  readonly numbers = new CanvasParticles();

  constructor(
    private readonly painter: Painter,
    private readonly matchInfo: MatchInfo,
  ) {}

  update(frame: Frame, seconds: number): void {
    const { effects, hud } = frame;
    // A replay can go backward, and knows of every death.
    if (hasRespawns(this.matchInfo)) this.graves = [];
    else if (hud.everybody.length > 0)
      this.graves = hud.everybody.filter(({ life }) => life === Life.Dead).map(({ at }) => at);
    else if (hud.killer === null)
      this.graves.push(...effects.filter(({ kind }) => kind === EffectKind.Death));
    for (const effect of effects) this.show(effect);
    // The pellets of one shot make one number.
    const dealt = effects.filter(({ damage }) => damage > 0);
    if (dealt[0])
      this.float(
        dealt[0],
        dealt.reduce((sum, { damage }) => sum + damage, 0),
        dealt.some(({ kind }) => kind === EffectKind.HeadHit),
      );
    for (const layer of [this.scorches, this.particles, this.numbers]) layer.advance(seconds);
  }

  drawOnGround(): void {
    const { painter } = this;
    this.scorches.draw(painter.ctx);
    for (const grave of this.graves)
      if (painter.camera.sees(grave, 100)) painter.sprite("grave", grave.x, grave.y);
  }

  private show(effect: Effect): void {
    const back = { toward: effect.angle + Math.PI, fan: 1.1 };
    const onward = { toward: effect.angle, fan: 0.7 };
    const obstacle = obstacleId(this.matchInfo, effect.detail);
    const tint = debris[obstacle] ?? "#c59a62";
    switch (effect.kind) {
      case EffectKind.Shot:
        this.shot(effect);
        break;
      case EffectKind.WallHit:
        this.burst(effect, { picture: "puff", tint: "#f4e2b8", count: 4, speed: 260, size: 1, ...back });
        break;
      case EffectKind.ObstacleHit:
        this.burst(effect, { picture: "chip", tint, count: 4, speed: 420, size: 0.9, ...back });
        break;
      case EffectKind.Break:
        this.burst(effect, { picture: "puff", tint: "#f4ecd8", count: 10, speed: 600, size: 3.5 });
        this.burst(effect, { picture: "chip", tint, count: 18, speed: 950, size: 1.6 });
        if (obstacle === "tree" || obstacle === "bush")
          this.burst(effect, { picture: "leaf", tint: "#ffffff", count: 24, speed: 1100, size: 1.6 });
        break;
      case EffectKind.Blast:
        this.blast(effect);
        break;
      case EffectKind.ArmourBreak:
        this.burst(effect, { picture: "shard", tint: "#ffffff", count: 12, speed: 900, size: 1.3 });
        this.ring(effect);
        break;
      case EffectKind.NearMiss:
        this.whizz(effect);
        break;
      case EffectKind.Heard:
        break;
      case EffectKind.Death:
        this.burst(effect, { picture: "puff", tint: "#ffffff", count: 12, speed: 520, size: 2.2 });
        break;
      default: {
        const count = effect.kind === EffectKind.HeadHit ? 10 : 5;
        this.burst(effect, { picture: "puff", tint: "#e5493b", count, speed: 520, size: 0.8, ...onward });
        if (effect.onMe) this.painter.camera.shake(4.5);
      }
    }
  }

  private shot(effect: Effect): void {
    const gun = this.matchInfo.weapons[effect.detail];
    if (!gun || gun.magazine === 0) return;
    if (effect.byMe) this.painter.camera.shake(0.55 * Math.sqrt(gun.damage * gun.pellets + gun.blast / 4));
    if (gun.shot !== ShotLook.Bullet) return;
    const reach = this.matchInfo.handReach;
    const breech = {
      x: effect.x + reach * Math.cos(effect.angle),
      y: effect.y + reach * Math.sin(effect.angle),
    };
    const aside = { toward: effect.angle + 1.8, fan: 0.3 };
    this.burst(breech, { picture: "chip", tint: "#ffc84a", count: 1, speed: 480, size: 0.6, ...aside });
  }

  private ring({ x, y }: Vector): void {
    this.particles.add({
      life: 0.35,
      draw: (_, { age }) =>
        this.painter.sprite("ring-friend", x, y, { scale: 0.8 + 3 * age, tint: "#9fd4ff" }),
    });
  }

  /** A pale wake where the bullet went by. */
  private whizz({ x, y, angle }: Effect): void {
    this.particles.add({
      life: 0.3,
      draw: (_, { age }) =>
        this.painter.sprite("streak", x, y, {
          width: 260,
          height: 26 + 60 * age,
          rotation: angle,
          alpha: 0.5,
        }),
    });
  }

  private blast(at: Effect): void {
    const { painter } = this;
    const { camera } = painter;
    const { weapons } = this.matchInfo;
    // A replay of codec 2 does not say what blew up.
    const radius = weapons[at.detail]?.blast || Math.max(...weapons.map(({ blast }) => blast));
    const size = { width: 1.5 * radius, height: 1.5 * radius };
    this.particles.add({
      life: 0.3,
      draw: (_, { age }) => painter.sprite("blast", at.x, at.y, { ...size, rotation: age }),
    });
    this.scorches.add({ life: 20, draw: () => painter.sprite("scorch", at.x, at.y) });
    this.burst(at, { picture: "puff", tint: "#6b645c", count: 14, speed: 5 * radius, size: 4 });
    this.burst(at, { picture: "chip", tint: "#ffb43a", count: 20, speed: 6 * radius, size: 1.1 });
    camera.shake(Math.max(0, 10 - (2 * Math.hypot(at.x - camera.centre.x, at.y - camera.centre.y)) / radius));
  }

  private burst(at: Vector, { picture, tint, count, speed, size, toward = 0, fan = Math.PI }: Burst): void {
    for (let i = 0; i < thinned(count) && this.particles.count < maxParticles; ++i) {
      const scale = size * (0.6 + 0.6 * Math.random());
      const [angle, pace] = [toward + fan * (2 * Math.random() - 1), speed * (0.35 + 0.65 * Math.random())];
      const [vx, vy, spin] = [pace * Math.cos(angle), pace * Math.sin(angle), 16 * (Math.random() - 0.5)];
      this.particles.add({
        life: 0.35 + 0.35 * Math.random(),
        draw: (_, { age }) =>
          this.painter.sprite(picture, at.x + vx * coasted(age), at.y + vy * coasted(age), {
            scale,
            tint,
            rotation: spin * age,
          }),
      });
    }
  }

  private float(at: Vector, damage: number, headshot: boolean): void {
    const style = {
      size: headshot ? 64 : 46,
      colour: headshot ? "#ffd83e" : "#fff",
      outline,
      outlineWidth: 9,
    };
    const [text, vx] = [headshot ? `${damage}!` : `${damage}`, 200 * (Math.random() - 0.5)];
    this.numbers.add({
      life: 0.9,
      draw: (ctx, { age }) =>
        drawText(ctx, text, at.x + vx * coasted(age), at.y - 45 - 330 * coasted(age), style),
    });
  }
}
