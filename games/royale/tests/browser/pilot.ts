// Plays through a page as a person does: it looks at each frame that is drawn, and works the real controls.

import type { Page } from "@playwright/test";
import { Prompt } from "#generated/royale_generated";
import type { Vector } from "#web/base/vector";
import type { Effect, Figure, Frame, Scenery } from "../../web/client";
import { distance, headingFor, wallBetween } from "./route";

export const still = { x: 0, y: 0 };
const patienceMs = 60_000;

export const self = (frame: Frame): Figure => frame.figures.find(({ own }) => own);
export const other = (frame: Frame): Figure | undefined => frame.figures.find(({ own }) => !own);
export const isArmed = (frame: Frame): boolean => self(frame).weapon > 0;

export class Pilot {
  /** Of the last frame looked at. */
  scenery: Scenery;
  private held = new Set<string>();
  /** The page keeps the scenery that this pilot has under this name. */
  private readonly sceneryKey = crypto.randomUUID();

  constructor(readonly page: Page) {}

  /** The next frame to be drawn. The scenery is large, so it is fetched only when it has changed. */
  async look(): Promise<Frame> {
    const { frame, scenery } = await this.page.evaluate(
      (key) =>
        new Promise<{ frame: Frame; scenery?: Scenery }>((drawn) =>
          addEventListener(
            "royale:frame",
            ({ detail }) => {
              drawn(window[key] === detail.scenery ? { frame: detail.frame } : detail);
              window[key] = detail.scenery;
            },
            { once: true },
          ),
        ),
      this.sceneryKey,
    );
    this.scenery = scenery ?? this.scenery;
    return frame;
  }

  /** Returns the first frame that `holds`, calling `meanwhile` with each that does not. */
  async until(holds: (frame: Frame) => unknown, meanwhile?: (frame: Frame) => unknown): Promise<Frame> {
    for (const deadline = Date.now() + patienceMs; ; ) {
      const frame = await this.look();
      if (holds(frame)) return frame;
      if (Date.now() > deadline)
        throw new Error(`never saw ${holds} in ${JSON.stringify({ ...frame, lit: undefined })}`);
      await meanwhile?.(frame);
    }
  }

  /** An effect is in one frame only, which `look` may miss. Returns how to read all those from now on. */
  async recordEffects(): Promise<() => Promise<Effect[]>> {
    const record = await this.page.evaluateHandle(() => {
      const effects: Effect[] = [];
      addEventListener("royale:frame", ({ detail }) => effects.push(...detail.frame.effects));
      return effects;
    });
    return () => record.jsonValue();
  }

  /** Keeps walking this way. */
  async steer({ x, y }: Vector): Promise<void> {
    const leans = { KeyW: -y, KeyA: -x, KeyS: y, KeyD: x };
    const before = this.held;
    this.held = new Set(Object.keys(leans).filter((key) => leans[key] > 0.38));
    await Promise.all([
      ...[...before].filter((key) => !this.held.has(key)).map((key) => this.page.keyboard.up(key)),
      ...[...this.held].filter((key) => !before.has(key)).map((key) => this.page.keyboard.down(key)),
    ]);
  }

  async walk(way: Vector, holds: (frame: Frame) => unknown): Promise<Frame> {
    await this.steer(way);
    await this.until(holds);
    return this.halt();
  }

  /** Walks round the walls toward `goal`, and stops where it has `arrived`. A slow page may overshoot first. */
  async walkTo(
    goal: Vector,
    arrived = (frame: Frame): unknown => distance(frame.eye, goal) < 150,
  ): Promise<Frame> {
    await this.until(arrived, ({ eye }) => this.steer(headingFor(this.scenery, eye, goal)));
    const frame = await this.halt();
    return arrived(frame) ? frame : this.walkTo(goal, arrived);
  }

  /** Walks to where there is a clear shot at `target`. */
  closeOn(target: Vector): Promise<Frame> {
    return this.walkTo(
      target,
      ({ eye }) => distance(eye, target) < 500 && !wallBetween(this.scenery, eye, target, 20),
    );
  }

  async aimAt(frame: Frame, target: Vector): Promise<void> {
    const { width, height } = this.page.viewportSize();
    const reach = 40 / (distance(frame.eye, target) || 1);
    await this.page.mouse.move(
      width / 2 + (target.x - frame.eye.x) * reach,
      height / 2 + (target.y - frame.eye.y) * reach,
    );
  }

  /** On the plane's map. */
  async chooseLanding({ x, y }: Vector): Promise<void> {
    const map = this.page.getByRole("region", { name: "Flight" }).locator("canvas");
    const scale = (await map.boundingBox()).width / this.scenery.size;
    await map.click({ position: { x: x * scale, y: y * scale } });
  }

  land(): Promise<Frame> {
    return this.until(({ hud }) => !hud.descent);
  }

  pickUpGun(): Promise<Frame> {
    return this.until(isArmed, () => this.page.keyboard.press("KeyF"));
  }

  /** Walks about the map until it sees a car, and then to that. */
  async goToCar(): Promise<void> {
    let { cars, eye } = await this.look();
    for (const [across, down] of [
      [0.5, 0.5],
      [0.25, 0.2],
      [0.75, 0.2],
      [0.75, 0.8],
      [0.25, 0.8],
    ]) {
      if (cars.length > 0) break;
      const post = { x: across * this.scenery.size, y: down * this.scenery.size };
      ({ cars, eye } = await this.walkTo(
        post,
        (frame) => frame.cars.length > 0 || distance(frame.eye, post) < 450,
      ));
    }
    const [car] = cars.toSorted((a, b) => distance(a, eye) - distance(b, eye));
    await this.walkTo(car, ({ hud }) => hud.prompt === Prompt.Drive);
  }

  /** Drives until the car has gone a good way. A wall may stop it, so every few seconds it tries another. */
  async driveOff(): Promise<Frame> {
    const { eye: start } = await this.look();
    const inland = Math.atan2(this.middle().y - start.y, this.middle().x - start.x);
    const began = Date.now();
    await this.until(
      ({ eye }) => distance(eye, start) > 600,
      () => {
        const angle = inland + (Math.floor((Date.now() - began) / 4000) * Math.PI) / 2;
        return this.steer({ x: Math.cos(angle), y: Math.sin(angle) });
      },
    );
    return this.halt();
  }

  private middle(): Vector {
    return { x: this.scenery.size / 2, y: this.scenery.size / 2 };
  }

  private async halt(): Promise<Frame> {
    await this.steer(still);
    return this.look();
  }
}
