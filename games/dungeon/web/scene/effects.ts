// What passes: numbers, sparks, slashes and spells.

import { reducedMotion } from "#shell/drawing";
import type { Vector } from "#shell/input/device";
import { EventKind, type Happening, type Stage } from "../wire";
import { pixel, write } from "./marks";
import type { Brush, Pictures } from "./pictures";

interface Effect {
  age: number;
  life: number;
  /** `share` runs from 0 to 1. */
  draw(brush: Brush, share: number): void;
}

interface Element {
  colours: string[];
  /** How far its sparks rise. */
  lift: number;
}

const fire: Element = { colours: ["#ff8a2e", "#ffd84a", "#e0403a"], lift: 0.9 };
const elements: Record<string, Element> = {
  fire,
  frost: { colours: ["#8fe8f5", "#fff", "#4a8cf0"], lift: -0.2 },
  spark: { colours: ["#fff7a8", "#fff", "#ffd84a"], lift: 0 },
  venom: { colours: ["#7ccf4a", "#c8f078", "#3c8a3e"], lift: 0.5 },
  shadow: { colours: ["#a866e0", "#ff8fb0", "#5c3a94"], lift: 0.3 },
  holy: { colours: ["#c8f078", "#fff", "#ffd84a"], lift: 1.2 },
  wind: { colours: ["#dff6ff", "#fff", "#b4bccc"], lift: 0.1 },
};
const blood: Element = { colours: ["#e0403a", "#8f2238", "#ff8fb0"], lift: -0.3 };
const splinters: Element = { colours: ["#c08a4a", "#8a5630", "#54331f"], lift: -0.3 };
const gold: Element = { colours: ["#ffd84a", "#fff", "#d99a26"], lift: 1 };
const dust: Element = { colours: ["#d9cfb0", "#b4bccc", "#7d8199"], lift: 0.4 };

const mix = (from: Vector, to: Vector, share: number): Vector => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

export class Effects {
  private running: Effect[] = [];
  /** How many numbers have risen from each cell this turn, so that each waits for the last. */
  private readonly queued = new Map<string, number>();

  constructor(private readonly pictures: Pictures) {}

  clear(): void {
    this.running = [];
  }

  show(events: Happening[], stage: Stage): void {
    this.queued.clear();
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

  private start({ kind, from, at, amount, subject }: Happening, stage: Stage): void {
    const item = stage.items[subject];
    const element = elements[item?.effect ?? ""] ?? fire;
    switch (kind) {
      case EventKind.Swept:
        this.slash(from, at);
        break;
      case EventKind.Struck:
        this.glare(at, "#ff5a4a", 0.08);
        break;
      case EventKind.Cast:
        this.bolt(from, at, element);
        this.burst(at, element, 14, 0.1);
        break;
      case EventKind.Scorched: {
        const delay = 0.025 * Math.hypot(at.x - from.x, at.y - from.y);
        this.glare(at, element.colours[0] ?? "", delay);
        this.burst(at, element, 7, delay);
        break;
      }
      case EventKind.Dealt:
        this.number(at, String(amount), "#fff");
        this.burst(at, blood, 5);
        break;
      case EventKind.Hurt:
        this.number(at, `-${amount}`, "#ff6b5e");
        this.burst(at, blood, 8, 0.08);
        break;
      case EventKind.Healed:
        this.number(at, `+${amount}`, "#7dff6a");
        break;
      case EventKind.Attacked:
        if (Math.hypot(at.x - from.x, at.y - from.y) > 2) this.bolt(from, at, fire);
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
    return reducedMotion.matches ? 1 : 1 - (1 - share) ** 3;
  }

  private number({ x, y }: Vector, text: string, colour: string): void {
    const before = this.queued.get(`${x},${y}`) ?? 0;
    this.queued.set(`${x},${y}`, before + 1);
    const across = x + 0.5 + (before % 2 === 0 ? -0.15 : 0.2) * before;
    this.add(
      0.9,
      (brush, share) => write(brush, text, { x: across, y: y + 0.2 - 0.8 * this.moved(share) }, 0.52, colour),
      0.1 * before,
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

  private bolt(from: Vector, to: Vector, { colours }: Element): void {
    this.add(0.16, (brush, share) => {
      for (let tail = 5; tail >= 0; --tail) {
        const { x, y } = mix(from, to, Math.max(0, this.moved(share) - 0.05 * tail));
        const size = (6 - tail) * pixel;
        brush.fillStyle = colours[tail % colours.length] ?? "";
        brush.fillRect(x + 0.5 - size / 2, y + 0.5 - size / 2, size, size);
      }
    });
  }

  private burst({ x, y }: Vector, { colours, lift }: Element, count: number, delay = 0): void {
    if (reducedMotion.matches) return;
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
