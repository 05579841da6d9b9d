// Which enemy cards are shown: one for each kind that this browser has not met, or those that the player asks for.

import { signal } from "@preact/signals";
import type { Frame, MatchInfo } from "../client";
import { learn, wants } from "./lessons";
import { roomy } from "./screen-size";

type EnemyKind = MatchInfo["enemies"][number];

interface Cards {
  /** The first is shown. */
  enemies: EnemyKind[];
  page: number;
  asked: boolean;
}

/** A small screen has room for one trait at a time. */
export const pagesOf = ({ traits }: EnemyKind): number => (roomy.value ? 1 : Math.max(1, traits.length));

export class Introductions {
  readonly cards = signal<Cards | undefined>(undefined);
  private nextWave: EnemyKind[] = [];
  private onBoard: EnemyKind[] = [];

  follow({ status, enemies }: Frame, matchInfo: MatchInfo, isPlaying: boolean): void {
    if (matchInfo.mode === "classic") return;
    const kindsOf = (list: { kind: number }[]): EnemyKind[] =>
      [...new Set(list.map(({ kind }) => kind))].flatMap((kind) => matchInfo.enemies[kind] ?? []);
    this.nextWave = kindsOf(status.nextWave);
    this.onBoard = kindsOf(enemies);
    // It would hide whose board is shown. It comes back when the player does.
    if (!isPlaying && this.cards.peek()?.asked === false) this.cards.value = undefined;
    if (!isPlaying || status.paused || this.cards.peek()) return;
    const stranger = [...this.onBoard, ...this.nextWave].find(({ id }) => wants(id));
    if (stranger) this.cards.value = { enemies: [stranger], page: 0, asked: false };
  }

  /** Opens the cards of the next wave and then of the board, or turns the page if they are open. */
  browse(): void {
    const enemies = [...new Set([...this.nextWave, ...this.onBoard])];
    if (this.cards.value?.asked) this.turn();
    else if (enemies.length > 0) this.cards.value = { enemies, page: 0, asked: true };
  }

  turn(): void {
    const cards = this.cards.value;
    const [enemy, ...enemies] = cards?.enemies ?? [];
    if (!cards || !enemy) return;
    if (cards.page + 1 < pagesOf(enemy)) {
      this.cards.value = { ...cards, page: cards.page + 1 };
    } else {
      learn(enemy.id);
      this.cards.value = enemies.length > 0 ? { ...cards, enemies, page: 0 } : undefined;
    }
  }
}
