import type { JSX } from "preact";
import { Format } from "#generated/shell_generated";
import type { Evening, Pairing, Tournament } from "../../api/evenings";
import { Icon } from "../../ui/icon";
import { formatName } from "./format";
import { t } from "./messages";
import { Person } from "./person";

interface BracketProps {
  evening: Evening;
  tournament: Tournament;
}

function PairingCard({ evening, pairing }: { evening: Evening; pairing: Pairing }): JSX.Element {
  const { first, second, winner, state } = pairing;
  const note = state === "played" && winner === 0 ? "draw" : state;
  return (
    <li class="pairing">
      {[first, second].map((id, side) => (
        <span key={side} class={state !== "pending" && id !== winner ? "side soft" : "side"}>
          {id === 0 ? state === "pending" && "…" : <Person evening={evening} id={id} />}
          {id !== 0 && id === winner && <Icon name="check" />}
        </span>
      ))}
      {note !== "pending" && note !== "played" && <span class="chip">{t(`pairing.${note}`)}</span>}
    </li>
  );
}

function LeagueTable({ evening, tournament }: BracketProps): JSX.Element {
  return (
    <table class="standings">
      <thead>
        <tr>
          <th class="who">{t("standings.player")}</th>
          <th>{t("league.record")}</th>
          <th>{t("standings.points")}</th>
        </tr>
      </thead>
      <tbody>
        {tournament.table.map(({ person, won, drawn, lost, points }) => (
          <tr key={person}>
            <td class="who">
              <Person evening={evening} id={person} />
            </td>
            <td>{[won, drawn, lost].join("–")}</td>
            <td class="points">{points}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Bracket({ evening, tournament }: BracketProps): JSX.Element {
  const { format, rounds, champions } = tournament;
  const isKnockout = format === Format.Knockout;
  return (
    <section class="stack" aria-label={formatName(format)}>
      <h3>{formatName(format)}</h3>
      {champions.length > 0 && (
        <p class="champions">
          <Icon name="trophy" /> {t("champion")}
          {champions.map((id) => (
            <Person key={id} evening={evening} id={id} />
          ))}
        </p>
      )}
      {!isKnockout && <LeagueTable evening={evening} tournament={tournament} />}
      <div class="bracket">
        {rounds.map((pairings, number) => (
          <div key={number}>
            <p class="soft small">
              {isKnockout && number === rounds.length - 1
                ? t("round.final")
                : t("round", { number: number + 1 })}
            </p>
            <ul>
              {pairings.map((pairing, place) => (
                <PairingCard key={place} evening={evening} pairing={pairing} />
              ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}
