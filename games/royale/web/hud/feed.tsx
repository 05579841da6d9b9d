import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Cause } from "#generated/royale_generated";
import { PlayerAvatar } from "#web/engine/people";
import { Icon } from "#web/ui/icon";
import { type MatchInfo, type Notice, weaponId } from "../client";
import { t } from "../messages";
import { ItemPicture } from "./pack";

type Line = Notice & { id: number; at: number };

const linesShown = 5;
const lineMs = 7000;

/** The kills and knocks of the last few seconds. */
export class Feed {
  readonly lines = signal<Line[]>([]);
  /** The player's latest kill or knock, and the latest that they suffered. */
  readonly lastKill = signal<Line | undefined>(undefined);
  readonly lastDeath = signal<Line | undefined>(undefined);
  private lastId = 0;

  update(notices: Notice[], now: number): void {
    const fresh = notices.map((notice) => ({ ...notice, id: ++this.lastId, at: now }));
    const kept = this.lines.peek().filter(({ at }) => now - at < lineMs);
    if (fresh.length > 0 || kept.length < this.lines.peek().length)
      this.lines.value = [...kept, ...fresh].slice(-linesShown);
    for (const line of fresh) {
      if (line.byMe) this.lastKill.value = line;
      if (line.onMe) this.lastDeath.value = line;
    }
  }
}

export function causeOf(lastDeath: Notice | undefined, matchInfo: MatchInfo): string | undefined {
  if (lastDeath?.cause === Cause.Zone) return t("result.zone");
  if (lastDeath?.cause !== Cause.Weapon) return undefined;
  if (lastDeath.attacker === "") return t("result.ownGrenade");
  return t("result.killedBy", {
    name: lastDeath.attacker,
    weapon: t.named(`item.${weaponId(matchInfo, lastDeath.weapon)}`),
  });
}

function FeedLine({ line, matchInfo }: { line: Line; matchInfo: MatchInfo }): JSX.Element {
  const byWeapon = line.cause === Cause.Weapon;
  return (
    <li class={line.byMe || line.onMe ? "mine" : undefined}>
      {byWeapon && <PlayerAvatar name={line.attacker} />}
      {byWeapon && <bdi class="clipped">{line.attacker}</bdi>}
      {byWeapon && <ItemPicture id={weaponId(matchInfo, line.weapon)} />}
      {line.cause === Cause.Zone && <span class="chip stormy">{t("feed.zone")}</span>}
      {line.headshot && (
        <span title={t("feed.headshot")}>
          <Icon name="skull" />
        </span>
      )}
      <PlayerAvatar name={line.victim} />
      <bdi class="clipped">{line.victim}</bdi>
      {line.cause === Cause.Bleeding && <span class="chip">{t("feed.bled")}</span>}
      {line.knock && <span class="chip">{t("feed.knocked")}</span>}
    </li>
  );
}

export function KillFeed({ feed, matchInfo }: { feed: Feed; matchInfo: MatchInfo }): JSX.Element {
  return (
    <ul class="feed">
      {feed.lines.value.map((line) => (
        <FeedLine key={line.id} line={line} matchInfo={matchInfo} />
      ))}
    </ul>
  );
}

export function KillBanner({ feed }: { feed: Feed }): JSX.Element | null {
  const line = feed.lastKill.value;
  if (line === undefined) return null;
  return (
    <p key={line.id} class="kill-banner">
      <span>
        <Icon name="skull" /> {t(line.knock ? "banner.knocked" : "banner.killed", { name: line.victim })}
      </span>
    </p>
  );
}
