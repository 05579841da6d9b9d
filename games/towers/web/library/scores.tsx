import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "#web/text/catalogue";
import { Dialog } from "#web/ui/dialog";
import { Icon } from "#web/ui/icon";
import { t as kinds } from "../kinds/messages";
import { mapName } from "../map-name";
import { t as entry } from "../messages";
import { Stars } from "../pictures";
import { t } from "./messages";
import type { ScoreBoard } from "./own-maps";
import { Tabs } from "./tabs";

/** With more boards than this, each mode has a tab. */
const mostTogether = 4;

const modeName = (mode: string): string => entry.named(`option.mode.${mode}`);

function Table({ mode, map, difficulty, pack, title, stars, best }: ScoreBoard): JSX.Element {
  return (
    <table>
      <caption>
        <bdi>
          {t("scores.board", { mode: modeName(mode), map: mapName({ id: map, title }) })}
          {difficulty && ` · ${kinds.named(`difficulty.${difficulty}`)}`}
          {pack && ` · ${pack}`}
        </bdi>{" "}
        {mode !== "endless" && <Stars count={stars} />}
      </caption>
      <tbody>
        {best.map(({ score, won, wave, names }, place) => (
          <tr key={place}>
            <td class="soft">{place + 1}</td>
            <td class="clipped names">
              <bdi>{names.join(", ")}</bdi>
            </td>
            <td class="soft small">
              {won ? t("scores.won") : mode === "classic" ? t("scores.lost") : t("wave", { wave })}
            </td>
            <th scope="row">{formatNumber(score)}</th>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ScoresProps {
  boards: ScoreBoard[];
  /** The ids of the maps that come first, in order. */
  mapOrder: string[];
  onClose(): void;
}

export function Scores({ boards, mapOrder, onClose }: ScoresProps): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const modes = [...new Set(boards.map(({ mode }) => mode))];
  const tab = boards.length > mostTogether && modes.length > 1 ? (chosen ?? modes[0]) : undefined;
  const placeOf = ({ map }: ScoreBoard): number =>
    mapOrder.includes(map) ? mapOrder.indexOf(map) : mapOrder.length;
  const shown = boards.filter(({ mode }) => !tab || mode === tab).sort((a, b) => placeOf(a) - placeOf(b));
  return (
    <Dialog title={t("scores")} wide={boards.length > 1} onClose={onClose}>
      {boards.length === 0 && (
        <p class="empty soft">
          <Icon name="trophy" />
          {t("scores.none")}
        </p>
      )}
      {tab && <Tabs tabs={modes} chosen={tab} nameOf={modeName} onChoose={setChosen} />}
      <div class="score-boards">
        {shown.map((board) => (
          <Table key={`${board.mode}/${board.map}/${board.difficulty}+${board.pack}`} {...board} />
        ))}
      </div>
    </Dialog>
  );
}
