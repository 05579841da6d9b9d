// An evening's standings, podium, awards and replays.

import type { JSX } from "preact";
import { profile } from "../../api/api";
import type { Evening, PlayedRound } from "../../api/evenings";
import { links } from "../../api/router";
import { findGame } from "../../engine/game";
import { formatNumber } from "../../text/catalogue";
import { Icon } from "../../ui/icon";
import { optionText } from "../option-text";
import { Bracket } from "./bracket";
import { t } from "./messages";
import { Person } from "./person";

type EveningProps = { evening: Evening };

export const hasResults = (evening: Evening | undefined): evening is Evening =>
  evening !== undefined && evening.people.length > 0;

export function Standings({ evening }: EveningProps): JSX.Element | null {
  if (evening.standings.length === 0) return null;
  return (
    <table class="standings" aria-label={t("standings")}>
      <thead>
        <tr>
          <th aria-label={t("standings.place")} />
          <th class="who">{t("standings.player")}</th>
          <th>{t("standings.wins")}</th>
          <th>{t("standings.points")}</th>
        </tr>
      </thead>
      <tbody>
        {evening.standings.map(({ person, place, wins, points }) => (
          <tr key={person} class={person === profile.value?.id ? "own" : undefined}>
            <td class="soft">{place}</td>
            <td class="who">
              <Person evening={evening} id={person} />
            </td>
            <td>{wins}</td>
            <td class="points">{points}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Its steps are for the three highest places, which people may share. */
function Podium({ evening }: EveningProps): JSX.Element {
  const places = [...new Set(evening.standings.map(({ place }) => place))].slice(0, 3);
  return (
    <ol class="podium" aria-label={t("podium")}>
      {places.map((place, step) => {
        const people = evening.standings.filter((total) => total.place === place);
        return (
          <li key={place} class={`step-${step + 1}`}>
            {people.map(({ person }) => (
              <Person key={person} evening={evening} id={person} />
            ))}
            <p class="step">
              <b>{place}</b>
              {t("points", { count: people[0]?.points ?? 0 })}
            </p>
          </li>
        );
      })}
    </ol>
  );
}

function awardTitle({ game: id, figure }: Evening["awards"][number]): string {
  const game = findGame(id);
  if (!game) return t("award.wins");
  return `${game.title} · ${figure === "score" ? t("award.score") : game.text(`tally.${figure}`)}`;
}

/** A game may also keep totals that are not for show, such as a campaign's progress. */
const hasTitle = (award: Evening["awards"][number]): boolean =>
  !awardTitle(award).endsWith(`tally.${award.figure}`);

function Awards({ evening }: EveningProps): JSX.Element {
  return (
    <ul class="awards" aria-label={t("awards")}>
      {evening.awards.filter(hasTitle).map((award) => (
        <li key={`${award.game} ${award.figure}`}>
          <span class="soft small">
            <Icon name="starred" /> {awardTitle(award)}: {formatNumber(award.value)}
          </span>
          {award.people.map((id) => (
            <Person key={id} evening={evening} id={id} />
          ))}
        </li>
      ))}
    </ul>
  );
}

function RoundRow({ evening, round }: EveningProps & { round: PlayedRound }): JSX.Element | null {
  const game = findGame(round.game);
  if (!game) return null;
  const matches = [...new Set(round.placings.map(({ match }) => match))].sort((a, b) => a - b);
  return (
    <li style={{ "--accent": game.accent }}>
      <strong>{game.title}</strong>
      <bdi class="soft small">
        {round.label.map(([key, value]) => optionText(game, key, value)).join(" · ")}
      </bdi>
      {matches.map((number) => {
        const placings = round.placings.filter(({ match }) => match === number);
        // One's own copy opens on one's own player, and lasts for as long as one keeps it.
        const { replay } = placings.find(({ person }) => person === profile.value?.id) ?? placings[0] ?? {};
        return (
          <p key={number} class="played-match">
            {placings.map(({ person, place, points }) => (
              <span key={person} class="named">
                <Person evening={evening} id={person} />
                {place > 0 && <span class="chip">+{points}</span>}
              </span>
            ))}
            {replay && (
              <a
                class="button round"
                href={links.replay(replay)}
                target="_blank"
                rel="noreferrer"
                aria-label={t("replay")}
              >
                <Icon name="film" />
              </a>
            )}
          </p>
        );
      })}
    </li>
  );
}

/** What a room sees between its rounds. */
/** For an evening that has finished. */
export function Finale({ evening }: EveningProps): JSX.Element {
  return (
    <>
      <Podium evening={evening} />
      <Awards evening={evening} />
    </>
  );
}

export function EveningSummary({ evening }: EveningProps): JSX.Element {
  const tournament = evening.tournaments.at(-1);
  return (
    <>
      {tournament && !evening.finished && <Bracket evening={evening} tournament={tournament} />}
      <Standings evening={evening} />
    </>
  );
}

export function EveningInFull({ evening }: EveningProps): JSX.Element {
  return (
    <>
      {evening.finished && <Podium evening={evening} />}
      <Standings evening={evening} />
      <p class="soft small">{t("points.rule")}</p>
      <Awards evening={evening} />
      {evening.tournaments.map((tournament, number) => (
        <Bracket key={number} evening={evening} tournament={tournament} />
      ))}
      <h3>{t("rounds")}</h3>
      <ol class="played-rounds">
        {evening.rounds.map((round, number) => (
          <RoundRow key={number} evening={evening} round={round} />
        ))}
      </ol>
    </>
  );
}
