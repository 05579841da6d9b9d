// The ranks that the profile holds in the lasting upgrades. A change shows at once, and is taken back if it cannot be saved.

import { signal } from "@preact/signals";
import { documents } from "#web/api/api";
import { messageOf, toast } from "#web/ui/toasts";
import type { Catalog } from "./catalog";
import { t } from "./messages";
import { game } from "./own-maps";

type Held = Record<string, number>;

const kind = "tower-upgrades";

async function store(ranks: Held): Promise<void> {
  const content = new Blob([JSON.stringify({ version: 1, ranks })]);
  const [newest] = await documents.list(kind, game);
  await (newest ? documents.replace(newest, content) : documents.upload(content, kind, game));
}

export class Ranks {
  readonly held = signal<Held>({});
  /** Settles once every change so far has been saved or taken back. */
  settled: Promise<void> = Promise.resolve();
  private saved = this.held.peek();

  /** Takes the host's ranks, unless a change is on its way there. */
  load({ upgrades }: Catalog): void {
    if (this.held.peek() !== this.saved) return;
    this.saved = Object.fromEntries(upgrades.map(({ id, rank }) => [id, rank]));
    this.held.value = this.saved;
  }

  of(id: string): number {
    return this.held.value[id] ?? 0;
  }

  starsLeft({ stars, upgrades }: Catalog): number {
    const bought = upgrades.flatMap(({ id, ranks }) => ranks.slice(0, this.of(id)));
    return bought.reduce((left, rank) => left - rank.stars, stars);
  }

  change(held: Held): void {
    this.held.value = held;
    this.settled = this.settled.then(() => this.save());
  }

  private async save(): Promise<void> {
    const held = this.held.peek();
    if (held === this.saved) return;
    try {
      await store(held);
      this.saved = held;
    } catch (error) {
      this.held.value = this.saved;
      toast(t("upgrades.notSaved", { reason: messageOf(error) }));
    }
  }
}
