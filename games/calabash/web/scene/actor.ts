import { EventKind, Presence } from "#generated/calabash_generated";
import { Status } from "#generated/parlor/calabash/fb/status";
import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { ease } from "#web/engine/drawing";
import type { Event, Figure } from "../client";
import { has, type Roster, sideIds } from "../roster";
import { gold, ink, red, sideColours } from "./art";
import { cell, type FieldCamera } from "./camera";
import { oval, type Painter, rectangle, shifted } from "./painter";

const height = 1.45 * cell;
const feetInPicture = 118 / 128;
const feetBelowCentre = 0.36 * cell;
const giantScale = 1.6;
const fallSeconds = 0.6;
/** In cells. A larger jump in one frame is a prediction correction, which is smoothed. */
const maxStep = 0.45;

/** The icon beside the health bar, for each status that does not change the unit's sprite. */
const badges: [Status, string][] = [
  [Status.Strong, "skill-smash"],
  [Status.Hasted, "skill-charge"],
  [Status.Slowed, "skill-blizzard"],
  [Status.Farsighted, "skill-snipe"],
  [Status.Warded, "skill-ward"],
  [Status.Exposed, "fx-eye"],
  [Status.Poisoned, "skill-venom"],
  [Status.Soaked, "skill-rain"],
];

const telling = Status.Soaked | Status.Slowed | Status.Exposed;

/** One unit's sprite and animation state. */
export class Actor {
  /** The centre of its cell, in scene units. */
  at: Vector = { x: 0, y: 0 };
  private facing: number;
  private scale = 1;
  private flash = 0;
  private recoil = 0;
  /** These are poses, from 0 to 1: leaning back before a skill lands, and lunging as it does. */
  windUp = 0;
  private lunge = 0;
  /** For how many more seconds it is marked as attacking the player. */
  threat = 0;
  private sinceFall: number;
  private clock: number;
  /** Trails the real health, so that the bar shows recent damage. */
  private fadingHealth: number;
  /** The smoothing offset of the drawn position from the real one, in cells. */
  private lag: Vector = { x: 0, y: 0 };

  constructor(
    readonly unit: number,
    public figure: Figure,
    private readonly roster: Roster,
  ) {
    this.facing = this.side === 0 ? 1 : -1;
    this.clock = unit;
    this.fadingHealth = figure.health;
    this.sinceFall = figure.presence === Presence.Fallen ? fallSeconds : 0;
  }

  get side(): number {
    return this.roster.sideOf(this.unit);
  }

  get standing(): boolean {
    return this.figure.presence === Presence.Standing;
  }

  get feet(): Vector {
    return shifted(this.at, 0, feetBelowCentre);
  }

  get chest(): Vector {
    return shifted(this.feet, 0, (-height * this.scale) / 2.4);
  }

  get headTop(): Vector {
    return shifted(this.feet, 0, -height * this.scale * feetInPicture);
  }

  update(figure: Figure, camera: FieldCamera, seconds: number): void {
    const jump = { x: this.figure.at.x - figure.at.x, y: this.figure.at.y - figure.at.y };
    const slides =
      this.standing && figure.strideLength < 2 && Math.hypot(jump.x, jump.y) > maxStep + 5 * seconds;
    const lag = slides && !reducedMotion.value ? shifted(this.lag, jump.x, jump.y) : this.lag;
    this.lag = { x: ease(lag.x, 0, seconds, 0.08), y: ease(lag.y, 0, seconds, 0.08) };
    this.figure = figure;
    this.at = camera.toScene(shifted(figure.at, this.lag.x, this.lag.y));
    this.clock += seconds;
    this.sinceFall = figure.presence === Presence.Fallen ? this.sinceFall + seconds : 0;
    this.lunge = ease(this.lunge, 0, seconds, 0.14);
    this.threat = Math.max(0, this.threat - seconds);
    this.scale = ease(
      this.scale,
      has(figure, Status.Giant) || this.roster.fighter(this.unit).phases > 0 ? giantScale : 1,
      seconds,
      0.1,
    );
    this.flash = ease(this.flash, 0, seconds, 0.12);
    this.recoil = ease(this.recoil, 0, seconds, 0.1);
    this.fadingHealth = Math.max(figure.health, ease(this.fadingHealth, figure.health, seconds, 0.5));
  }

  /** `subject` is the unit that the event happens to. */
  react(event: Event, subject: Actor): void {
    if (event.kind === EventKind.Hit && subject === this) this.flash = 1;
    if (event.kind === EventKind.Struck && event.by === this.unit) this.lunge = 1;
    if (event.by !== this.unit || (event.kind !== EventKind.Shot && event.kind !== EventKind.Cast)) return;
    this.recoil = 1;
    this.facing = Math.sign(subject.at.x - this.at.x) || this.facing;
  }

  drawGround(painter: Painter): void {
    if (this.figure.presence === Presence.Fallen) {
      const alpha = 0.7 * Math.min(1, this.sinceFall / fallSeconds);
      painter.drawSprite(`fallen-${sideIds[this.side]}`, this.at, 0.75 * cell, { alpha });
    } else if (this.standing) {
      const base = oval(this.feet, 0.42 * cell * this.scale, 0.17 * cell * this.scale);
      painter.fill(base, ink, 0.28);
      painter.stroke(base, sideColours.value[this.side] ?? ink, 2);
    }
  }

  drawBody(painter: Painter): void {
    const { figure, feet, chest } = this;
    if (figure.presence === Presence.Fallen && this.sinceFall < fallSeconds) this.drawFall(painter);
    if (!this.standing) return;
    const motion = reducedMotion.value || has(figure, Status.Frozen) ? 0 : 1;
    const wobble = motion * Math.sin(this.clock * 18);
    if (has(figure, Status.Burrowed)) {
      painter.drawSprite("mound", this.at, cell * (1.1 + 0.08 * wobble));
    } else if (has(figure, Status.Captured)) {
      painter.drawSprite("gourd", feet, 1.35 * cell, { anchor: 0.92, radians: 0.15 * wobble });
    } else {
      this.drawFighter(painter, motion);
    }
    if (has(figure, Status.Frozen)) painter.drawSprite("fx-ice", chest, 1.4 * cell * this.scale);
    if (has(figure, Status.Invulnerable)) painter.drawSprite("fx-shield", chest, 1.7 * cell);
    if (has(figure, Status.Burning))
      painter.drawSprite("fx-flame", feet, cell * (0.7 + 0.07 * wobble), { anchor: 0.9 });
    if (!has(figure, Status.Stunned)) return;
    for (const phase of [0, 2, 4]) {
      const turn = phase + motion * this.clock * 6;
      const at = shifted(this.headTop, 15 * Math.cos(turn), 12 + 5 * Math.sin(turn));
      painter.drawSprite("fx-star", at, 0.35 * cell);
    }
  }

  /** Unless it is `prominent`, the bar is small, is left out at full health, and has only the statuses that invite an attack. */
  drawBar(painter: Painter, prominent: boolean): void {
    const { figure } = this;
    if (!this.standing) return;
    const worn = badges.filter(([status]) => has(figure, status) && (prominent || (status & telling) !== 0));
    for (const [row, [, picture]] of worn.entries())
      painter.drawSprite(picture, shifted(this.feet, 0.5 * cell, -6 - 13 * row), 15);
    if (!prominent && figure.health >= this.roster.fighter(this.unit).health) return;
    const width = (prominent ? 1.05 : 0.65) * cell;
    const thickness = prominent ? 6 : 3;
    const corner = shifted(this.feet, -width / 2, 3);
    const share = (health: number): number => Math.min(1, health / this.roster.fighter(this.unit).health);
    painter.fill(rectangle(shifted(corner, -1.5, -1.5), width + 3, thickness + 3), ink);
    painter.fill(rectangle(corner, width * share(this.fadingHealth), thickness), red);
    painter.fill(
      rectangle(corner, width * share(figure.health), thickness),
      sideColours.value[this.side] ?? gold,
    );
    if (prominent && figure.level > 1) painter.drawText(`${figure.level}`, shifted(corner, -6, 3), 11, gold);
  }

  private drawFighter(painter: Painter, motion: number): void {
    const { figure, windUp, lunge, flash, facing } = this;
    const { stride, strideLength } = figure;
    const air = motion * Math.sin(Math.PI * stride) * Math.min(strideLength, 5);
    const breath = 0.025 * Math.sin(this.clock * 4) + 0.08 * Math.min(air, 1);
    const squash = motion * (breath - 0.16 * flash - 0.14 * windUp + 0.12 * lunge);
    const forward = motion * (14 * lunge - 6 * this.recoil - 7 * windUp - 6 * flash);
    const lean = motion * (0.4 * lunge - 0.16 * this.recoil - 0.35 * windUp - 0.25 * flash);
    const rolls = motion > 0 && has(figure, Status.Dodging);
    const at = shifted(rolls ? this.chest : this.feet, facing * forward, -air * 0.16 * cell);
    painter.drawSprite(this.roster.picture(this.unit), at, height * this.scale, {
      anchor: rolls ? 0.55 : feetInPicture,
      stretch: { x: facing * (1 - squash), y: 1 + squash },
      radians: facing * (rolls ? 2 * Math.PI * stride : lean),
      alpha: has(figure, Status.Hidden | Status.Concealed) ? 0.45 : 1,
      flash: Math.max(flash, 0.45 * windUp),
    });
  }

  private drawFall(painter: Painter): void {
    const share = this.sinceFall / fallSeconds;
    const toppled = reducedMotion.value ? 0 : share;
    const at = shifted(this.feet, 0, -Math.sin(Math.PI * toppled) * cell * 0.6);
    painter.drawSprite(this.roster.picture(this.unit), at, height, {
      anchor: feetInPicture,
      stretch: { x: this.facing, y: 1 },
      radians: -this.facing * toppled * 1.6,
      alpha: 1 - share * share,
      flash: 1 - share,
    });
  }
}
