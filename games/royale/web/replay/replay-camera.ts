import { signal } from "@preact/signals";
import { Life } from "#generated/royale_generated";
import { profile } from "#web/api/api";
import { clamp } from "#web/base/clamp";
import type { Vector } from "#web/base/vector";
import type { Camera } from "#web/engine/camera";
import type { ReplayProps } from "#web/engine/game";
import { publishIfChanged } from "#web/engine/hud-state";
import { type HeldKeys, watchKeys } from "#web/engine/input/keyboard";
import { avatarsByName } from "#web/engine/people";
import type { Frame } from "../client";
import { type KeyAction, keys } from "../controls";

export const nobody = -1;
const furthestOut = 4;
const closestIn = 0.5;
const panPxPerSecond = 900;
/** A pointer that moves less than this is a click, and one this near to a player is on them. */
const clickPx = 6;
const pickPx = 36;

/** Decides where a replay's camera looks: at a player, or wherever it is dragged. */
export class ReplayCamera {
  /** An index in `players`. */
  readonly following = signal(nobody);
  readonly players = signal<{ name: string; alive: boolean }[]>([]);
  centre: Vector = { x: 0, y: 0 };
  zoomOut = 1;

  private everybody: Frame["hud"]["everybody"] = [];
  private readonly held: HeldKeys<KeyAction>;
  private draggedPx = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    until: AbortSignal,
    private readonly viewer: Pick<ReplayProps, "seat" | "automatic"> = {},
  ) {
    this.held = watchKeys(keys, () => {}, until);
    const options = { signal: until };
    canvas.addEventListener("pointerdown", (event) => this.grab(canvas, event), options);
    canvas.addEventListener("pointerup", (event) => this.draggedPx < clickPx && this.pick(event), options);
    canvas.addEventListener("wheel", ({ deltaY }) => this.zoom(1.2 ** Math.sign(deltaY)), {
      ...options,
      passive: true,
    });
  }

  /** To the next living player, forward or back. */
  cycle(step: 1 | -1): void {
    const players = this.players.peek();
    const from = Math.max(this.following.peek(), step > 0 ? nobody : 0);
    const order = players.map((_, turn) => (from + step * (turn + 1) + players.length) % players.length);
    this.following.value = order.find((one) => players[one]?.alive) ?? nobody;
  }

  zoom(factor: number): void {
    this.following.value = nobody;
    this.zoomOut = clamp(this.zoomOut * factor, closestIn, furthestOut);
  }

  lookAt(place: Vector): void {
    this.following.value = nobody;
    this.centre = place;
  }

  update({ eye, hud, notices }: Frame, seconds: number): void {
    if (this.everybody.length === 0)
      this.following.value = Math.max(
        0,
        this.viewer.seat ?? hud.everybody.findIndex(({ name }) => name === profile.peek()?.name),
      );
    this.everybody = hud.everybody;
    const players = hud.everybody.map(({ name, life }) => ({ name, alive: life !== Life.Dead }));
    publishIfChanged(this.players, players);

    // When the followed player is killed, follow the killer.
    const killer = notices.find(({ onMe, knock, attacker }) => onMe && !knock && attacker)?.attacker;
    if (killer) this.following.value = players.findIndex(({ name, alive }) => name === killer && alive);
    if (this.viewer.automatic && !players[this.following.peek()]?.alive) {
      const person = players.findIndex(({ name, alive }) => alive && avatarsByName.peek().has(name));
      this.following.value = person >= 0 ? person : players.findIndex(({ alive }) => alive);
    }

    this.centre = eye;
    const [x, y] = [this.held.axis("left", "right"), this.held.axis("up", "down")];
    if (x !== 0 || y !== 0) this.pan(x * panPxPerSecond * seconds, y * panPxPerSecond * seconds);
  }

  private pan(x: number, y: number): void {
    this.lookAt({ x: this.centre.x + x / this.camera.scale, y: this.centre.y + y / this.camera.scale });
  }

  private grab(canvas: HTMLCanvasElement, start: PointerEvent): void {
    let last = start;
    this.draggedPx = 0;
    canvas.setPointerCapture(start.pointerId);
    const drag = (now: PointerEvent): void => {
      if (now.pointerId !== start.pointerId) return;
      const [x, y] = [last.clientX - now.clientX, last.clientY - now.clientY];
      last = now;
      this.draggedPx += Math.hypot(x, y);
      if (this.draggedPx >= clickPx) this.pan(x, y);
    };
    canvas.addEventListener("pointermove", drag);
    canvas.addEventListener("lostpointercapture", () => canvas.removeEventListener("pointermove", drag), {
      once: true,
    });
  }

  private pick({ clientX, clientY }: PointerEvent): void {
    const picked = this.everybody.findIndex(({ at, life }) => {
      const { x, y } = this.camera.toScreen(at);
      return life !== Life.Dead && Math.hypot(x - clientX, y - clientY) < pickPx;
    });
    if (picked !== nobody) this.following.value = picked;
  }
}
