import type { JSX } from "preact";
import { WatchT } from "#generated/shell_generated";
import { formatNumber } from "../../text/catalogue";
import { t as shell } from "../../text/messages";
import { Button } from "../../ui/button";
import type { RoomProps } from "../connection/room-connection";
import { t } from "./messages";

/** The round's matches, with a way to watch each. Nothing unless there are several. */
export function Matches({ connection, state, me }: RoomProps): JSX.Element | null {
  const { matches } = state.party;
  if (matches.length < 2) return null;
  const mayWatch = !me.playing && !connection.isDisplay && state.watchers > 0;
  return (
    <ul class="round-matches" aria-label={t("matches")}>
      {matches.map(({ channel, people, over, score }) => (
        <li key={channel}>
          <bdi>{people.join(", ")}</bdi>
          {score >= 0 && <span class="soft">{shell("replay.score", { score: formatNumber(score) })}</span>}
          {over && <span class="chip">{t("matches.over")}</span>}
          {!over && mayWatch && channel !== me.channel && (
            <Button icon="eye" onClick={() => connection.request("Watch", new WatchT(channel))}>
              {t("matches.watch")}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
