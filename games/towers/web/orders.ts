import { signal } from "@preact/signals";
import { Verdict } from "#generated/towers_generated";
import { play } from "#web/engine/audio";
import type { MatchLink } from "#web/engine/game";
import type { Client, Order } from "./client";
import { t } from "./hud/messages";
import { tones } from "./sounds";

const noticeMs = 3000;

/** Sends the orders that the C++ core allows, and says why it refuses the others. */
export class Orders {
  /** What the caption says for a moment. */
  readonly notice = signal<string | undefined>(undefined);
  private noticeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly client: Client,
    private readonly link: MatchLink,
  ) {}

  allows(order: Order): boolean {
    return this.client.check(order) === Verdict.Allowed;
  }

  send(order: Order): boolean {
    const verdict = this.client.check(order);
    if (verdict !== Verdict.Allowed) {
      this.refuse(verdict);
      return false;
    }
    play(tones.pick);
    this.link.send(this.client.encode(order));
    return true;
  }

  sendSilently(order: Order): void {
    if (this.allows(order)) this.link.send(this.client.encode(order));
  }

  refuse(verdict: Verdict): void {
    if (verdict === Verdict.NotOffered) return;
    play(tones.refused);
    this.tell(t.named(`verdict.${Verdict[verdict]}`));
  }

  tell(text: string): void {
    this.notice.value = text;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => {
      this.notice.value = undefined;
    }, noticeMs);
  }
}
