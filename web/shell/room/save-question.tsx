import type { JSX } from "preact";
import { AnswerSaveT, SaveChoice, type SaveQuestionT, SaveState } from "#generated/shell_generated";
import { links } from "../../api/router";
import type { GameEntry } from "../../engine/game";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import type { RoomConnection } from "../connection/room-connection";

const wordings = {
  [SaveState.Saved]: "saved",
  [SaveState.InUse]: "inUse",
  [SaveState.Unreadable]: "unreadable",
} as const;

interface SaveQuestionProps {
  connection: RoomConnection;
  game: GameEntry;
  question: Pick<SaveQuestionT, "state" | "facts" | "fromLobby">;
}

/** The host asks this when a match would take the place of the player's save. */
export function SaveQuestion({ connection, game, question }: SaveQuestionProps): JSX.Element {
  const { state, facts, fromLobby } = question;
  const answer = (choice: SaveChoice): void => connection.request("AnswerSave", new AnswerSaveT(choice));
  const cancel = (): void => (fromLobby ? answer(SaveChoice.Cancel) : location.replace(links.game(game.id)));
  const wording = wordings[state];
  const save = facts ? game.describeSave?.(JSON.parse(String(facts))) : undefined;
  return (
    <Dialog title={t(`question.${wording}`)} onClose={cancel}>
      {save && (
        <p class="save-summary">
          <bdi>{save.title}</bdi>
          <span class="soft small">{save.detail}</span>
        </p>
      )}
      <p class="soft">{t(`question.${wording}.text`)}</p>
      {wording !== "unreadable" && (
        <Button look="primary large" onClick={() => answer(SaveChoice.Resume)}>
          {t(wording === "inUse" ? "question.goThere" : "question.resume")}
        </Button>
      )}
      <div class="choices">
        <Button onClick={cancel}>{t("cancel")}</Button>
        <Button look="danger" onClick={() => answer(SaveChoice.StartOver)}>
          {t("question.startOver")}
        </Button>
      </div>
    </Dialog>
  );
}
