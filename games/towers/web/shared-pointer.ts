import { OrderKind } from "#generated/towers_generated";
import type { Vector } from "#web/base/vector";
import type { Orders } from "./orders";

const sendEveryMs = 125;
/** A finger does not hover, so its pointer stays for a while where it tapped. */
const tapShownMs = 2000;
const hidden = { x: 0, y: 0 };

/** Tells the board's other players where this one points. */
export class SharedPointer {
  private sent = { at: hidden, time: 0 };
  private tapped = { at: hidden, time: 0 };

  constructor(private readonly orders: Orders) {}

  tap(at: Vector): void {
    this.tapped = { at, time: performance.now() };
  }

  follow(point: Vector | undefined): void {
    const time = performance.now();
    const at = point ?? (time - this.tapped.time < tapShownMs ? this.tapped.at : hidden);
    const hasMoved = at.x !== this.sent.at.x || at.y !== this.sent.at.y;
    if (!hasMoved || time - this.sent.time < sendEveryMs) return;
    this.sent = { at, time };
    this.orders.sendSilently({ kind: OrderKind.Point, ...at });
  }
}
