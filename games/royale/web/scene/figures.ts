import { EffectKind, Task, WeaponKind } from "#generated/royale_generated";
import type { Vector } from "#web/base/vector";
import { ease } from "#web/engine/drawing";
import { baseOf } from "#web/engine/looks";
import { type Figure, type Frame, type MatchInfo, weaponId } from "../client";
import type { Painter } from "./painter";
import { Tracker } from "./tracker";

/** The body's radius in the art. */
const drawnRadius = 30;
const gunStart = 23;
/** Where the right and left hands go, facing +x. */
const grips: Record<string, [number, number, number, number]> = {
  fists: [31, 19, 31, -19],
  pistol: [34, 6, 35, -6],
  shotgun: [33, 6, 66, -6],
  sniper: [33, 6, 72, -6],
  smg: [33, 6, 54, -6],
  rifle: [33, 6, 68, -6],
  machete: [28, 21, 31, -19],
  busy: [33, 7, 33, -7],
};

interface Arms {
  right: Vector;
  left: Vector;
  /** What is held, by the start of its picture. */
  held?: Vector & { picture: string; rotation: number; flashes: boolean };
}

class FigureView {
  private recoil = 0;
  private hitFlash = 0;
  private leftPunches = false;
  private walked = 0;
  private sway = 0;
  private time = 0;

  constructor(
    private readonly matchInfo: MatchInfo,
    private place: Vector,
  ) {}

  update(figure: Figure, effects: Frame["effects"], seconds: number): void {
    this.recoil = ease(this.recoil, 0, seconds, 0.08);
    this.hitFlash = ease(this.hitFlash, 0, seconds, 0.1);
    for (const effect of effects) {
      if (effect.kind === EffectKind.Shot && effect.figure === figure.id) {
        this.recoil = 1;
        this.leftPunches = !this.leftPunches;
      }
      const wounds = effect.kind === EffectKind.BodyHit || effect.kind === EffectKind.HeadHit;
      const near = Math.hypot(effect.x - figure.x, effect.y - figure.y) < 1.5 * this.matchInfo.bodyRadius;
      if (wounds && (figure.own ? effect.onMe : near)) this.hitFlash = 1;
    }
    const step = Math.hypot(figure.x - this.place.x, figure.y - this.place.y);
    this.place = figure;
    this.walked += step;
    this.time += seconds;
    this.sway = ease(this.sway, step > 0.1 && !figure.riding ? Math.sin(this.walked / 26) : 0, seconds, 0.04);
  }

  draw(painter: Painter, figure: Figure): void {
    const { ctx } = painter;
    const scale = this.matchInfo.bodyRadius / drawnRadius;
    ctx.save();
    ctx.transform(scale, 0, 0, scale, figure.x, figure.y);
    const spread = (1.4 * this.time) % 1;
    if (figure.wading) painter.sprite("ripple", 0, 0, { alpha: 1 - spread, scale: 0.75 + 0.75 * spread });
    painter.shadow(0, 0, drawnRadius + 4, 7);

    const size = (figure.riding ? 0.8 : 1) + 0.1 * this.hitFlash;
    ctx.rotate(figure.aim);
    ctx.scale(figure.knocked ? 1.05 : size, figure.knocked ? 0.8 : size);
    const tint = this.hitFlash > 0.4 || (figure.knocked && this.time % 0.8 < 0.4) ? "#ff8a80" : undefined;
    const { right, left, held } = this.poseArms(figure, scale);
    if (held) {
      const muzzle = held.x + (painter.art.drawings.get(held.picture)?.width ?? 0) - 4;
      if (held.flashes) painter.sprite("muzzle-flash", muzzle, 0, { anchorX: 0 });
      painter.sprite(held.picture, held.x, held.y, { anchorX: 0, rotation: held.rotation, tint });
    }
    painter.sprite(`body-${figure.outfit}`, 0, 0, { rotation: 0.12 * this.sway, tint });
    if (figure.vest) painter.sprite("worn-vest", 0, 0, { rotation: 0.12 * this.sway, tint });
    if (figure.helmet) painter.sprite("worn-helmet", 0, 0, { tint });
    for (const { x, y } of [right, left]) painter.sprite("hand", x, y, { tint });
    ctx.restore();
  }

  private poseArms(figure: Figure, scale: number): Arms {
    const { recoil } = this;
    const busy = figure.task !== Task.None && figure.task !== Task.Reloading;
    const weapon = figure.knocked ? "fists" : weaponId(this.matchInfo, figure.weapon);
    const armed = weapon !== "fists" && !busy;
    const blade = armed && this.matchInfo.weapons[figure.weapon]?.kind === WeaponKind.Melee;
    const kick = armed && !blade ? 11 * recoil : 0;
    const [rightX, rightY, leftX, leftY] = grips[busy ? "busy" : baseOf("items", weapon)] ?? [0, 0, 0, 0];
    const fidget = figure.task === Task.None ? 0 : 6 * Math.sin(14 * this.time);
    const swing = armed ? 0 : 5 * this.sway;
    const right = { x: rightX - kick + swing, y: rightY };
    const left = { x: leftX - kick - swing + fidget, y: leftY - Math.abs(fidget) };
    const picture = `held-${weapon}`;
    if (!armed) {
      const fist = this.leftPunches ? left : right;
      fist.x += (this.matchInfo.handReach / scale - fist.x + 4) * recoil;
      fist.y *= 1 - 0.8 * recoil;
      return { right, left };
    }
    if (!blade)
      return {
        right,
        left,
        held: { picture, x: gunStart - kick, y: 0, rotation: 0, flashes: recoil > 0.55 },
      };
    // A blade rests out to the right, and is across the body at the end of a blow.
    const hand = { x: right.x + 14 * recoil, y: right.y - 26 * recoil };
    const rotation = 0.6 - 1.6 * recoil;
    const hilt = { x: hand.x - 9 * Math.cos(rotation), y: hand.y - 9 * Math.sin(rotation) };
    return { right: hand, left, held: { picture, ...hilt, rotation, flashes: false } };
  }
}

export class Figures {
  private readonly views = new Tracker((figure: Figure) => new FigureView(this.matchInfo, figure));

  constructor(
    private readonly painter: Painter,
    private readonly matchInfo: MatchInfo,
  ) {}

  draw({ figures, effects }: Frame, seconds: number): void {
    for (const [figure, view] of this.views.follow(figures)) {
      view.update(figure, effects, seconds);
      view.draw(this.painter, figure);
    }
  }
}
