// What each player and each tower did, on the result screen.

import type { JSX } from "preact";
import { formatNumber } from "#web/text/catalogue";
import type { Status } from "../client";
import { TowerPicture } from "../pictures";
import type { HudState } from "../presenter";
import { seatColour } from "../scene/seats";
import { t } from "./messages";
import { levelName } from "./tower-panels";

type TowerResult = Status["towerResults"][number];

/** Those that are zero are left out. */
function Details({ of }: { of: Record<string, number> }): JSX.Element {
  const told = Object.entries(of).filter(([, value]) => value > 0);
  return (
    <span class="details soft">
      {told.map(([key, value]) => t.named(`report.${key}`, { value: formatNumber(value) })).join(" · ")}
    </span>
  );
}

function Heads({ subject }: { subject: string }): JSX.Element {
  return (
    <thead>
      <tr>
        {[subject, t("report.damage"), t("report.kills")].map((head) => (
          <th key={head} scope="col">
            {head}
          </th>
        ))}
      </tr>
    </thead>
  );
}

function Figures({ damage, kills }: { damage: number; kills: number }): JSX.Element {
  return (
    <>
      <td>{formatNumber(damage)}</td>
      <td>{formatNumber(kills)}</td>
    </>
  );
}

const worth = ({ damage, helped }: TowerResult): number => damage + helped;

export function Report({ matchInfo, status: { playerResults, towerResults } }: HudState): JSX.Element {
  const towers = [...towerResults].sort((a, b) => worth(b) - worth(a) || b.earned - a.earned);
  const most = Math.max(1, ...towers.map(worth));
  const shared = playerResults.length > 1;
  return (
    <div class="report">
      <table aria-label={t("allies")}>
        <Heads subject={t("allies")} />
        <tbody>
          {playerResults.map(({ seat, name, damage, kills, ...others }) => (
            <tr key={seat} style={{ "--seat": seatColour(seat) }}>
              <th scope="row">
                <bdi class="clipped">{name}</bdi>
                <Details of={others} />
              </th>
              <Figures damage={damage} kills={kills} />
            </tr>
          ))}
        </tbody>
      </table>
      {towers.length > 0 && (
        <table aria-label={t("report.towers")}>
          <Heads subject={t("report.towers")} />
          <tbody>
            {towers.map((tower, place) => {
              const { kind, level, owner, spent, earned, helped } = tower;
              const { id = "", levels = [] } = matchInfo.towers[kind] ?? {};
              const builder = shared && playerResults.find(({ seat }) => seat === owner)?.name;
              return (
                <tr
                  key={place}
                  class="ranked"
                  style={{ "--share": worth(tower) / most, "--seat": seatColour(owner) }}
                >
                  <th scope="row">
                    <TowerPicture id={id} art={levels[level]?.art} />
                    {levelName(matchInfo, kind, level)}
                    {builder && <bdi class="clipped details">{builder}</bdi>}
                    <Details of={{ spent, earned, helped }} />
                  </th>
                  <Figures {...tower} />
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </div>
  );
}
