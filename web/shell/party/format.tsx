import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Format, SetFormatT } from "#generated/shell_generated";
import { Confirm } from "../../ui/confirm";
import { SegmentedControl } from "../../ui/segmented-control";
import type { RoomProps } from "../connection/room-connection";
import { t } from "./messages";

const names = {
  [Format.Single]: "single",
  [Format.Queue]: "queue",
  [Format.Parallel]: "parallel",
  [Format.Knockout]: "knockout",
  [Format.RoundRobin]: "roundRobin",
} as const;
const formats = [Format.Parallel, Format.Queue, Format.Single, Format.Knockout, Format.RoundRobin];

export const formatName = (format: Format): string => t(`format.${names[format]}`);

/** How the room's people are put into matches. */
export function FormatChoice({
  connection,
  state,
  disabled,
}: RoomProps & { disabled: boolean }): JSX.Element {
  const [wanted, setWanted] = useState<Format>();
  const set = (format: Format): void => connection.request("SetFormat", new SetFormatT(format));
  const isMidTournament = connection.evening.value?.tournaments.at(-1)?.over === false;
  const { format } = state.party;
  return (
    <div class="format-choice">
      <SegmentedControl
        label={t("format")}
        choices={formats}
        chosen={wanted ?? format}
        disabled={disabled}
        nameOf={formatName}
        onChoose={isMidTournament ? setWanted : set}
      />
      <p class="soft small">{t(`format.${names[format]}.text`)}</p>
      {wanted !== undefined && (
        <Confirm
          title={t("format.abandonAsk")}
          text={t("format.abandonText")}
          action={t("format.abandon")}
          onConfirm={() => set(wanted)}
          onClose={() => setWanted(undefined)}
        />
      )}
    </div>
  );
}
