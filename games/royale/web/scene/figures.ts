import { EffectKind, ShotLook } from "#generated/royale_generated";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { ease } from "#web/engine/drawing";
import type { Figure, Frame, MatchInfo } from "../client";
import { poseArms } from "./arms";
import type { Painter } from "./painter";
import { Tracker } from "./tracker";

/** The body's radius in the art. */
const drawnRadius = 30;
const specialOutfits: Record<number, string> = { 8: "infected", 9: "dummy" };
const tierSuffixes = ["", "-light", "", "-heavy"];

function colourOf({ own, mate }: Figure): string {
  if (own) return "#ffffff";
  return mate < 0 ? palette.value.bad : (palette.value.players[mate] ?? palette.value.good);
}

class FigureView {
  private recoil = 0;
  private hitFlash = 0;
  private leftPunches = false;
  private walked = 0;
  private sway = 0;
  private time = 0;
  private shotAt = -1;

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
        this.shotAt = this.time;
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
    const colour = colourOf(figure);
    if (figure.gliding) painter.shadow(0, 0, drawnRadius, 90);
    else painter.sprite(figure.mate < 0 ? "ring-enemy" : "ring-friend", 0, 0, { tint: colour });

    const size = (figure.riding ? 0.8 : 1) + 0.1 * this.hitFlash;
    ctx.rotate(figure.aim);
    ctx.scale(figure.knocked ? 1.05 : size, figure.knocked ? 0.8 : size);
    const tint = this.hitFlash > 0.4 || (figure.knocked && this.time % 0.8 < 0.4) ? "#ff8a80" : undefined;
    const hands = this.drawWeapon(painter, figure, scale, tint);
    const swayed = { rotation: 0.12 * this.sway, tint };
    if (figure.backpack > 0) painter.sprite(`worn-pack-${figure.backpack}`, 0, 0, swayed);
    painter.sprite(`body-${specialOutfits[figure.outfit] ?? figure.outfit}`, 0, 0, swayed);
    if (figure.vest > 0) painter.sprite(`worn-vest${tierSuffixes[figure.vest]}`, 0, 0, swayed);
    if (figure.helmet > 0) painter.sprite(`worn-helmet${tierSuffixes[figure.helmet]}`, 0, 0, { tint });
    for (const { x, y } of hands) painter.sprite("hand", x, y, { tint });
    if (figure.shielded)
      painter.sprite("disc", 0, 0, {
        scale: 1.7,
        tint: "#9fe4ff",
        alpha: 0.4 + 0.15 * Math.sin(12 * this.time),
      });
    if (figure.gliding) painter.sprite("glider", -30, 0, { tint: colour, alpha: 0.92, scale: 1.15 });
    ctx.restore();
  }

  /** Returns where the hands go. */
  private drawWeapon(painter: Painter, figure: Figure, scale: number, tint: string | undefined): Vector[] {
    const weapon = figure.knocked || figure.weapon === 0 ? undefined : this.matchInfo.weapons[figure.weapon];
    const picture = `held-${weapon?.id}`;
    const length = painter.art.drawings.get(picture)?.width ?? 0;
    const { hands, held } = poseArms({
      weapon,
      length,
      handReach: this.matchInfo.handReach / scale,
      task: figure.task,
      recoil: this.recoil,
      secondsSinceShot: this.time - this.shotAt,
      leftStrikes: this.leftPunches,
      sway: this.sway,
      time: this.time,
    });
    for (const { x, y, rotation, flashes } of held) {
      const muzzle = x + length - 4;
      if (flashes && weapon?.shot !== ShotLook.Bolt)
        painter.sprite("muzzle-flash", muzzle, y, { anchorX: 0 });
      const shake = figure.winding ? 1.5 * Math.sin(70 * this.time) : 0;
      painter.sprite(picture, x, y + shake, { anchorX: 0, rotation, tint });
      if (figure.winding && !weapon?.spins)
        painter.sprite("disc", muzzle, y, { scale: 0.45 + shake / 12, tint: "#d9a0ff" });
    }
    return hands;
  }
}

export class Figures {
  private readonly views = new Tracker((figure: Figure) => new FigureView(this.matchInfo, figure));

  constructor(
    private readonly painter: Painter,
    private readonly matchInfo: MatchInfo,
  ) {}

  draw(figures: Figure[], effects: Frame["effects"], seconds: number): void {
    for (const [figure, view] of this.views.follow(figures)) {
      view.update(figure, effects, seconds);
      view.draw(this.painter, figure);
    }
  }
}
