import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { LibraryProps } from "#web/engine/game";
import { Button } from "#web/ui/button";
import { Dialog } from "#web/ui/dialog";
import { SegmentedControl } from "#web/ui/segmented-control";
import type { Board } from "../client";
import { mapName } from "../map-name";
import { t as entry } from "../messages";
import { t } from "./messages";
import { SelectField } from "./select-field";
import { Thumbnail } from "./thumbnail";

const mostPlayers = 8;
const teamSizes = [1, 2, 3, 4];

const sideCounts = (teamSize: number): number[] =>
  Array.from({ length: Math.floor(mostPlayers / teamSize) - 1 }, (_, place) => place + 2);

interface VersusDialogProps extends Pick<LibraryProps, "play"> {
  /** The maps to choose from. */
  boards: Board[];
  /** For a map that somebody made. */
  document?: string;
  onClose(): void;
}

export function VersusDialog({ boards, document, play, onClose }: VersusDialogProps): JSX.Element {
  const [place, setPlace] = useState(0);
  const [teamSize, setTeamSize] = useState(1);
  const [wantedSides, setSides] = useState(2);
  const board = boards[place] as Board;
  const counts = sideCounts(teamSize);
  const sides = counts.includes(wantedSides) ? wantedSides : Math.max(...counts);
  const options = { mode: "versus", players: sides * teamSize, team_size: teamSize };
  const open = (start: boolean): void =>
    play({ start, document, options: document ? options : { ...options, map: board.id } });
  return (
    <Dialog
      title={entry.named("option.mode.versus")}
      wide
      class="with-spread versus-dialog"
      onClose={onClose}
    >
      <div class="spread halves">
        <div class="stack">
          <Thumbnail board={board} />
          <p class="soft small">{t("versus.about")}</p>
        </div>
        <div class="stack">
          {boards.length > 1 && (
            <SelectField
              label={entry.named("option.map")}
              choices={[...boards.keys()]}
              chosen={place}
              nameOf={(one) => mapName(boards[one] as Board)}
              onChoose={setPlace}
            />
          )}
          <div class="line-up">
            <SegmentedControl
              label={t("versus.teamSize")}
              choices={teamSizes}
              chosen={teamSize}
              nameOf={String}
              onChoose={setTeamSize}
            />
            <SelectField
              label={t("versus.sides")}
              choices={counts}
              chosen={sides}
              nameOf={(count) => t("versus.lineUp", { sides: count, players: count * teamSize })}
              onChoose={setSides}
            />
          </div>
          <div class="tools">
            <Button look="primary" icon="play" onClick={() => open(true)}>
              {t("versus.bots")}
            </Button>
            <Button icon="people" onClick={() => open(false)}>
              {t("versus.friends")}
            </Button>
          </div>
        </div>
      </div>
    </Dialog>
  );
}
