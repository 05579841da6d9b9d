import { Container, Sprite } from "pixi.js";
import { EffectKind, Task, WeaponKind } from "#generated/royale_generated";
import { ease } from "#web/engine/drawing";
import { type Figure, type MatchInfo, weaponId } from "../client";
import type { Art } from "./art";
import { type Part, viewList } from "./view-list";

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

class FigureView extends Container {
  private readonly turning: Container;
  private readonly torso: Sprite;
  private readonly gun: Sprite;
  private readonly flash: Sprite;
  private readonly vest: Sprite;
  private readonly helmet: Sprite;
  private readonly ripple: Sprite;
  private readonly hands: [Sprite, Sprite];
  private recoil = 0;
  private hitFlash = 0;
  private leftPunches = false;
  private walked = 0;
  private sway = 0;
  private time = 0;

  constructor(
    private readonly art: Art,
    private readonly matchInfo: MatchInfo,
    { x, y }: Figure,
  ) {
    super({ x, y, scale: matchInfo.bodyRadius / drawnRadius });
    this.gun = new Sprite({ anchor: { x: 0, y: 0.5 } });
    this.flash = new Sprite({ texture: art.texture("muzzle-flash"), anchor: { x: 0, y: 0.5 } });
    this.torso = art.sprite("body-0");
    this.vest = art.sprite("worn-vest");
    this.helmet = art.sprite("worn-helmet");
    this.hands = [art.sprite("hand"), art.sprite("hand")];
    this.turning = new Container({
      children: [this.flash, this.gun, this.torso, this.vest, this.helmet, ...this.hands],
    });
    this.ripple = art.sprite("ripple");
    this.addChild(this.ripple, art.shadow(drawnRadius + 4, 7), this.turning);
  }

  attack(): void {
    this.recoil = 1;
    this.leftPunches = !this.leftPunches;
  }

  flinch(): void {
    this.hitFlash = 1;
  }

  update(figure: Figure, seconds: number): void {
    const step = Math.hypot(figure.x - this.x, figure.y - this.y);
    this.walked += step;
    this.time += seconds;
    this.sway = ease(this.sway, step > 0.1 && !figure.riding ? Math.sin(this.walked / 26) : 0, seconds, 0.04);
    this.position.copyFrom(figure);
    this.turning.rotation = figure.aim;
    const size = (figure.riding ? 0.8 : 1) + 0.1 * this.hitFlash;
    this.turning.scale.set(figure.knocked ? 1.05 : size, figure.knocked ? 0.8 : size);
    const spread = (1.4 * this.time) % 1;
    this.ripple.visible = figure.wading;
    this.ripple.alpha = 1 - spread;
    this.ripple.scale.set(0.75 + 0.75 * spread);
    this.turning.tint =
      this.hitFlash > 0.4 || (figure.knocked && this.time % 0.8 < 0.4) ? 0xff8a80 : 0xffffff;
    this.torso.texture = this.art.texture(`body-${figure.outfit}`);
    this.torso.rotation = this.vest.rotation = 0.12 * this.sway;
    this.vest.visible = figure.vest;
    this.helmet.visible = figure.helmet;
    this.poseArms(figure);
    this.recoil = ease(this.recoil, 0, seconds, 0.08);
    this.hitFlash = ease(this.hitFlash, 0, seconds, 0.1);
  }

  private poseArms(figure: Figure): void {
    const busy = figure.task !== Task.None && figure.task !== Task.Reloading;
    const weapon = figure.knocked ? "fists" : weaponId(this.matchInfo, figure.weapon);
    const armed = weapon !== "fists" && !busy;
    const blade = armed && this.matchInfo.weapons[figure.weapon]?.kind === WeaponKind.Melee;
    const kick = armed && !blade ? 11 * this.recoil : 0;
    this.gun.visible = armed;
    this.gun.texture = this.art.texture(`held-${weapon}`);
    this.gun.updateTransform({ x: gunStart - kick, y: 0, rotation: 0 });
    this.flash.visible = armed && !blade && this.recoil > 0.55;
    this.flash.x = this.gun.x + this.gun.width - 4;

    const [right, left] = this.hands;
    const [rightX, rightY, leftX, leftY] = grips[busy ? "busy" : weapon] ?? [0, 0, 0, 0];
    const fidget = figure.task === Task.None ? 0 : 6 * Math.sin(14 * this.time);
    const swing = armed ? 0 : 5 * this.sway;
    right.position.set(rightX - kick + swing, rightY);
    left.position.set(leftX - kick - swing + fidget, leftY - Math.abs(fidget));
    if (blade) this.swingBlade();
    if (armed) return;
    const fist = this.leftPunches ? left : right;
    fist.position.set(
      fist.x + (this.matchInfo.handReach / this.scale.x - fist.x + 4) * this.recoil,
      fist.y * (1 - 0.8 * this.recoil),
    );
  }

  /** It rests out to the right, and is across the body at the end of a blow. */
  private swingBlade(): void {
    const [right] = this.hands;
    right.position.set(right.x + 14 * this.recoil, right.y - 26 * this.recoil);
    const rotation = 0.6 - 1.6 * this.recoil;
    this.gun.updateTransform({
      x: right.x - 9 * Math.cos(rotation),
      y: right.y - 9 * Math.sin(rotation),
      rotation,
    });
  }
}

export const figures = (art: Art, matchInfo: MatchInfo): Part =>
  viewList({
    select: (frame) => frame.figures,
    make: (figure) => new FigureView(art, matchInfo, figure),
    update(view, figure, seconds, { effects }) {
      for (const effect of effects) {
        if (effect.kind === EffectKind.Shot && effect.figure === figure.id) view.attack();
        const wounds = effect.kind === EffectKind.BodyHit || effect.kind === EffectKind.HeadHit;
        const near = Math.hypot(effect.x - figure.x, effect.y - figure.y) < 1.5 * matchInfo.bodyRadius;
        if (wounds && (figure.own ? effect.onMe : near)) view.flinch();
      }
      view.update(figure, seconds);
    },
  });
