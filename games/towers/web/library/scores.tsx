import type { JSX } from "preact";
import { formatNumber } from "#web/text/catalogue";
import { Dialog } from "#web/ui/dialog";
import { Icon } from "#web/ui/icon";
import { mapName } from "../map-name";
import { t } from "../messages";
import { Stars } from "../pictures";
import type { ScoreBoard } from "./own-maps";

function Table({ mode, map, pack, title, stars, best }: ScoreBoard): JSX.Element {
  return (
    <table>
      <caption>
        <bdi>
          {t("scores.board", { mode: t.named(`option.mode.${mode}`), map: mapName({ id: map, title }) })}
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
              {won ? t("scores.won") : mode === "classic" ? t("scores.lost") : t("wave.endless", { wave })}
            </td>
            <th scope="row">{formatNumber(score)}</th>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Scores({ boards, onClose }: { boards: ScoreBoard[]; onClose(): void }): JSX.Element {
  return (
    <Dialog title={t("scores")} wide={boards.length > 1} onClose={onClose}>
      {boards.length === 0 && (
        <p class="empty soft">
          <Icon name="trophy" />
          {t("scores.none")}
        </p>
      )}
      <div class="score-boards">
        {boards.map((board) => (
          <Table key={`${board.mode}/${board.map}+${board.pack}`} {...board} />
        ))}
      </div>
    </Dialog>
  );
}
