// Damage numbers, sparks, slashes and spells.

import { palette, reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { CanvasParticles } from "#web/engine/particles";
import { EventKind, type FloorInfo, type GameEvent } from "../wire";
import { ink, pixel } from "./marks";
import type { Pictures } from "./pictures";
import { fire, type Sparks, type SpellEffect, spark, spellEffects } from "./spells";

const blood: Sparks = { colours: ["#e0403a", "#8f2238", "#ff8fb0"], lift: -0.3 };
const splinters: Sparks = { colours: ["#c08a4a", "#8a5630", "#54331f"], lift: -0.3 };
const gold: Sparks = { colours: ["#ffd84a", "#fff", "#d99a26"], lift: 1 };
const dust: Sparks = { colours: ["#d9cfb0", "#b4bccc", "#7d8199"], lift: 0.4 };

const gloom: Sparks = { colours: ["#a866e0", "#5c3a94", "#17121f"], lift: 0.6 };

/** The events that are shown by a burst of sparks alone. */
const bursts: Partial<Record<EventKind, [Sparks, count: number]>> = {
  [EventKind.Killed]: [dust, 16],
  [EventKind.Split]: [dust, 16],
  [EventKind.Summoned]: [dust, 16],
  [EventKind.Broke]: [splinters, 14],
  [EventKind.Opened]: [gold, 30],
  [EventKind.Levelled]: [gold, 30],
  [EventKind.Triggered]: [splinters, 8],
  [EventKind.Found]: [gold, 12],
  [EventKind.Unbarred]: [dust, 6],
  [EventKind.Unlocked]: [gold, 12],
  [EventKind.Pulled]: [dust, 8],
  [EventKind.Fell]: [gloom, 20],
  [EventKind.Slammed]: [dust, 12],
  [EventKind.Enraged]: [blood, 40],
  [EventKind.Grew]: [gloom, 8],
  [EventKind.Restored]: [gloom, 20],
  [EventKind.Blinked]: [gloom, 16],
  [EventKind.Resisted]: [dust, 6],
  [EventKind.Enchanted]: [gold, 24],
  [EventKind.Cursed]: [gloom, 24],
  [EventKind.Uncursed]: [gold, 16],
  [EventKind.Prayed]: [gold, 30],
  [EventKind.Key]: [gold, 12],
  [EventKind.Learnt]: [gold, 24],
  [EventKind.Survived]: [gold, 40],
  [EventKind.Downed]: [blood, 24],
  [EventKind.Revived]: [gold, 30],
};

export class Effects extends CanvasParticles {
  /** The count of floating numbers at each cell this turn, to stagger them. */
  private readonly queued = new Map<string, number>();
  /** The flight time of this turn's spell, by which its damage effects are delayed. */
  private flight = 0;

  constructor(private readonly pictures: Pictures) {
    super();
  }

  show(events: GameEvent[], floorInfo: FloorInfo): void {
    this.queued.clear();
    this.flight = 0;
    for (const event of events) this.start(event, floorInfo);
  }

  private start(event: GameEvent, floorInfo: FloorInfo): void {
    const { kind, from, at, amount, subject } = event;
    const item = floorInfo.items[subject];
    const magic = spellEffects[item?.effect ?? ""] ?? fire;
    const sparks = bursts[kind];
    if (sparks) this.burst(at, ...sparks);
    switch (kind) {
      case EventKind.Swept:
        this.slash(from, at);
        break;
      case EventKind.Struck:
        this.flashCell(at, "#ff5a4a", 0.08);
        break;
      case EventKind.Cast:
        this.flight = magic.flight;
        this.magic(magic.cast, magic, event, magic.seconds);
        this.burst(at, magic, 14, magic.flight);
        break;
      case EventKind.Shocked:
        this.flashCell(at, "#fff7a8", 0);
        this.magic(spark.hit, spark, event, 0.4);
        break;
      case EventKind.Blast:
      case EventKind.Scorched: {
        const delay = magic.flight || 0.025 * Math.hypot(at.x - from.x, at.y - from.y);
        this.flashCell(at, magic.colours[0] ?? "", delay);
        this.magic(magic.hit, magic, event, 0.55, delay);
        this.burst(at, magic, 4, delay);
        break;
      }
      case EventKind.Dealt:
        this.number(at, String(amount), "#fff");
        this.burst(at, blood, 5, this.flight);
        break;
      case EventKind.Suffered:
      case EventKind.Hurt:
        this.number(at, `-${amount}`, palette.value.bad);
        this.burst(at, blood, 8, 0.08);
        break;
      case EventKind.Healed:
        this.number(at, `+${amount}`, palette.value.good);
        break;
      case EventKind.Attacked:
        if (Math.hypot(at.x - from.x, at.y - from.y) > 2) this.magic(fire.cast, fire, event, fire.seconds);
        break;
      case EventKind.Plunged:
        this.sink(at, floorInfo.species[subject]?.picture ?? 0);
        break;
      case EventKind.Shouted:
        this.number(at, "!!!", "#ffd84a");
        break;
      case EventKind.Gold:
      case EventKind.Robbed:
        this.number(at, `${kind === EventKind.Gold ? "+" : "-"}${amount}`, "#ffd84a");
        break;
      case EventKind.Bought:
      case EventKind.Gave:
      case EventKind.Took:
        this.add({
          life: 0.7,
          draw: (ctx, { travel }) =>
            this.pictures.draw(ctx, item?.picture ?? 0, from.x, from.y - 0.3 - 0.6 * travel),
        });
        break;
    }
  }

  private number({ x, y }: Vector, text: string, colour: string): void {
    const before = this.queued.get(`${x},${y}`) ?? 0;
    this.queued.set(`${x},${y}`, before + 1);
    const across = x + 0.5 + (before % 2 === 0 ? -0.4 : 0.4) * Math.ceil(before / 2);
    const [from, delay] = [{ x: across, y: y + 0.2 }, this.flight + 0.1 * before];
    this.addText({ text, from, rise: 0.8, life: 0.9, delay, size: 0.52, colour, outline: ink });
  }

  /** A picture that shrinks away into the cell. */
  private sink({ x, y }: Vector, picture: number): void {
    this.add({
      life: 0.6,
      draw: (ctx, { progress }) => {
        ctx.save();
        ctx.transform(1 - progress, 0, 0, 1 - progress, x + 0.5, y + 0.5);
        this.pictures.draw(ctx, picture, -0.5, -0.5);
        ctx.restore();
      },
    });
  }

  private flashCell({ x, y }: Vector, colour: string, delay: number): void {
    this.add({
      life: 0.28,
      delay,
      draw: (ctx, { progress }) => {
        ctx.globalAlpha = 0.55 * (1 - progress);
        ctx.fillStyle = colour;
        ctx.fillRect(x, y, 1, 1);
      },
    });
  }

  private slash(from: Vector, at: Vector): void {
    const angle = Math.atan2(at.y - from.y, at.x - from.x);
    const [x, y] = [at.x + 0.5 - 0.4 * Math.cos(angle), at.y + 0.5 - 0.4 * Math.sin(angle)];
    this.add({
      life: 0.2,
      draw: (ctx, { progress, travel }) => {
        Object.assign(ctx, {
          strokeStyle: "#fff",
          lineWidth: 3 * pixel * (1 - progress),
          lineCap: "round",
        });
        ctx.beginPath();
        ctx.arc(x, y, 0.55, angle - 1 + progress, angle - 0.6 + 1.6 * travel);
        ctx.stroke();
      },
    });
  }

  private magic(
    stroke: SpellEffect["cast"],
    { colours }: SpellEffect,
    { from, at }: GameEvent,
    life: number,
    delay = 0,
  ): void {
    if (!stroke) return;
    const back = { x: from.x - at.x, y: from.y - at.y };
    this.add({
      life,
      delay,
      draw: (ctx, { progress }) => {
        ctx.save();
        ctx.translate(at.x + 0.5, at.y + 0.5);
        stroke(ctx, reducedMotion.value ? 0.6 : progress, back, colours);
        ctx.restore();
      },
    });
  }

  private burst(at: Vector, { colours, lift }: Sparks, count: number, delay = 0): void {
    if (reducedMotion.value) return;
    this.addBurst({
      count,
      reach: { min: 0.2, max: 0.75 },
      life: 0.55,
      delay,
      drawSpark: (ctx, x, y, progress, index) => {
        const size = (2.4 - 1.6 * progress) * pixel;
        ctx.fillStyle = colours[index % colours.length] ?? "";
        ctx.fillRect(at.x + 0.5 + x, at.y + 0.5 + y - lift * progress * progress, size, size);
      },
    });
  }
}
