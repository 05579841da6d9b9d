import { signal } from "@preact/signals";
import { BattlePhase } from "#generated/voxel_generated";
import { errorText, type HostError } from "#web/text/errors";
import { toast, toastError } from "#web/ui/toasts";
import type { Report } from "./client";
import { storeClip } from "./clips/clip-store";
import { t } from "./messages";

type Part<Name extends keyof Report> = NonNullable<Report[Name]>;
export type Directory = Part<"directory">;
export type Plot = Directory["plots"][number];
export type Sign = Part<"signs">["all"][number];
export type RollbackPreview = Part<"rollback">;
export type Battle = Part<"battle">;

/** The latest of what the host has told the panels. */
export class Reports {
  readonly directory = signal<Directory | undefined>(undefined);
  readonly signs = signal<Sign[]>([]);
  readonly history = signal<Part<"history"> | undefined>(undefined);
  readonly rollback = signal<RollbackPreview | undefined>(undefined);
  readonly battle = signal<Battle | undefined>(undefined);

  clear(): void {
    this.signs.value = [];
    for (const part of [this.directory, this.history, this.rollback, this.battle]) part.value = undefined;
  }

  receive({ directory, signs, history, rollback, clip, file, battle }: Report): void {
    if (directory) this.directory.value = directory;
    if (signs) this.signs.value = signs.all;
    if (history) this.history.value = history;
    if (rollback) this.rollback.value = rollback.blocks > 0 ? rollback : undefined;
    if (rollback?.blocks === 0) toast(t("rollback.nothing"));
    if (battle) this.battle.value = battle.phase === BattlePhase.None ? undefined : battle;
    const errors: HostError[] = clip ? JSON.parse(clip.errors) : [];
    for (const error of errors) toast(errorText(error));
    if (file)
      storeClip(new Blob([Uint8Array.from(file.content)])).then(
        ({ name }) => toast(t("clips.kept", { name })),
        toastError,
      );
  }

  nameOf(player: number): string {
    return this.directory.value?.players.find(({ id }) => id === player)?.name ?? t("somebody");
  }
}
