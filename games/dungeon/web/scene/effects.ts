// What passes: numbers, sparks, slashes and spells.

import { palette, reducedMotion } from "#web/base/preferences";
import { easeOut } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import { EventKind, type Happening, type Stage } from "../wire";
import { pixel, write } from "./marks";
import type { Brush, Pictures } from "./pictures";
import { fire, type Magic, magics, type Sparks } from "./spells";

interface Effect {
  age: number;
  life: number;
  /** `share` runs from 0 to 1. */
  draw(brush: Brush, share: number): void;
}

const blood: Sparks = { colours: ["#e0403a", "#8f2238", "#ff8fb0"], lift: -0.3 };
const splinters: Sparks = { colours: ["#c08a4a", "#8a5630", "#54331f"], lift: -0.3 };
const gold: Sparks = { colours: ["#ffd84a", "#fff", "#d99a26"], lift: 1 };
const dust: Sparks = { colours: ["#d9cfb0", "#b4bccc", "#7d8199"], lift: 0.4 };

export class Effects {
  private running: Effect[] = [];
  /** How many numbers have risen from each cell this turn, so that each waits for the last. */
  private readonly queued = new Map<string, number>();
  /** How long this turn's spell takes to arrive, which the harm waits for. */
  private flight = 0;

  constructor(private readonly pictures: Pictures) {}

  clear(): void {
    this.running = [];
  }

  show(events: Happening[], stage: Stage): void {
    this.queued.clear();
    this.flight = 0;
    for (const event of events) this.start(event, stage);
  }

  draw(brush: Brush, seconds: number): void {
    for (const effect of this.running) effect.age += seconds;
    this.running = this.running.filter(({ age, life }) => age < life);
    for (const { age, life, draw } of this.running) {
      brush.globalAlpha = Math.min(1, 2.5 * (1 - age / life));
      if (age >= 0) draw(brush, age / life);
    }
    brush.globalAlpha = 1;
  }

  private start(event: Happening, stage: Stage): void {
    const { kind, from, at, amount, subject } = event;
    const item = stage.items[subject];
    const magic = magics[item?.effect ?? ""] ?? fire;
    switch (kind) {
      case EventKind.Swept:
        this.slash(from, at);
        break;
      case EventKind.Struck:
        this.glare(at, "#ff5a4a", 0.08);
        break;
      case EventKind.Cast:
        this.flight = magic.flight;
        this.magic(magic.cast, magic, event, magic.seconds);
        this.burst(at, magic, 14, magic.flight);
        break;
      case EventKind.Scorched: {
        const delay = magic.flight || 0.025 * Math.hypot(at.x - from.x, at.y - from.y);
        this.glare(at, magic.colours[0] ?? "", delay);
        this.magic(magic.hit, magic, event, 0.55, delay);
        this.burst(at, magic, 4, delay);
        break;
      }
      case EventKind.Dealt:
        this.number(at, String(amount), "#fff");
        this.burst(at, blood, 5, this.flight);
        break;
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
      case EventKind.Killed:
      case EventKind.Split:
      case EventKind.Summoned:
        this.burst(at, dust, 16);
        break;
      case EventKind.Broke:
        this.burst(at, splinters, 14);
        break;
      case EventKind.Opened:
      case EventKind.Levelled:
        this.burst(at, gold, 30);
        break;
      case EventKind.Took:
        this.add(0.7, (brush, share) =>
          this.pictures.draw(brush, item?.picture ?? 0, from.x, from.y - 0.3 - this.moved(share) * 0.6),
        );
        break;
    }
  }

  private add(life: number, draw: Effect["draw"], delay = 0): void {
    this.running.push({ age: -delay, life, draw });
  }

  /** Fast at first. With reduced motion, things fade where they would have ended. */
  private moved(share: number): number {
    return reducedMotion.value ? 1 : easeOut(share);
  }

  private number({ x, y }: Vector, text: string, colour: string): void {
    const before = this.queued.get(`${x},${y}`) ?? 0;
    this.queued.set(`${x},${y}`, before + 1);
    const across = x + 0.5 + (before % 2 === 0 ? -0.4 : 0.4) * Math.ceil(before / 2);
    this.add(
      0.9,
      (brush, share) => write(brush, text, { x: across, y: y + 0.2 - 0.8 * this.moved(share) }, 0.52, colour),
      this.flight + 0.1 * before,
    );
  }

  private glare({ x, y }: Vector, colour: string, delay: number): void {
    this.add(
      0.28,
      (brush, share) => {
        Object.assign(brush, { globalAlpha: 0.55 * (1 - share), fillStyle: colour });
        brush.fillRect(x, y, 1, 1);
      },
      delay,
    );
  }

  private slash(from: Vector, at: Vector): void {
    const angle = Math.atan2(at.y - from.y, at.x - from.x);
    this.add(0.2, (brush, share) => {
      Object.assign(brush, { strokeStyle: "#fff", lineWidth: 3 * pixel * (1 - share), lineCap: "round" });
      brush.beginPath();
      brush.arc(
        at.x + 0.5 - 0.4 * Math.cos(angle),
        at.y + 0.5 - 0.4 * Math.sin(angle),
        0.55,
        angle - 1 + share,
        angle - 0.6 + 1.6 * this.moved(share),
      );
      brush.stroke();
    });
  }

  private magic(
    stroke: Magic["cast"],
    { colours }: Magic,
    { from, at }: Happening,
    life: number,
    delay = 0,
  ): void {
    if (!stroke) return;
    const back = { x: from.x - at.x, y: from.y - at.y };
    const draw: Effect["draw"] = (brush, share) => {
      brush.save();
      brush.translate(at.x + 0.5, at.y + 0.5);
      stroke(brush, reducedMotion.value ? 0.6 : share, back, colours);
      brush.restore();
    };
    this.add(life, draw, delay);
  }

  private burst({ x, y }: Vector, { colours, lift }: Sparks, count: number, delay = 0): void {
    if (reducedMotion.value) return;
    const sparks = Array.from({ length: count }, () => ({
      angle: Math.random() * 2 * Math.PI,
      reach: 0.2 + 0.55 * Math.random(),
    }));
    this.add(
      0.55,
      (brush, share) => {
        const size = (2.4 - 1.6 * share) * pixel;
        sparks.forEach(({ angle, reach }, i) => {
          const gone = reach * this.moved(share);
          brush.fillStyle = colours[i % colours.length] ?? "";
          brush.fillRect(
            x + 0.5 + gone * Math.cos(angle),
            y + 0.5 + gone * Math.sin(angle) - lift * share * share,
            size,
            size,
          );
        });
      },
      delay,
    );
  }
}
