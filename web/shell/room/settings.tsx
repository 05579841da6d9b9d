import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { SetListedT, SetPasswordT, SettingT } from "#generated/shell_generated";
import { api, type OptionSpec } from "../../api/api";
import type { GameEntry } from "../../engine/game";
import { t } from "../../text/messages";
import { useFetched } from "../../ui/hooks";
import { IconButton } from "../../ui/icon";
import { SegmentedControl } from "../../ui/segmented-control";
import { Toggle } from "../../ui/toggle";
import type { RoomProps } from "../connection/room-connection";
import { optionText } from "../option-text";
import { PackChoice } from "./pack-choice";

interface OptionProps {
  game: GameEntry;
  spec: OptionSpec;
  value: string;
  disabled: boolean;
  onChange(value: string): void;
}

/** A choice with no default is only for the command line. */
const isForRooms = (spec: OptionSpec): boolean => !spec.choices || spec.default !== "";

function Choice({ game, spec, value, disabled, onChange }: OptionProps): JSX.Element {
  return (
    <SegmentedControl
      label={game.text(`option.${spec.key}`)}
      choices={spec.choices ?? []}
      chosen={value}
      disabled={disabled}
      nameOf={(choice) => game.text(`option.${spec.key}.${choice}`).replace(`option.${spec.key}.`, "")}
      onChoose={onChange}
    />
  );
}

function WholeNumber({ game, spec, value, disabled, onChange }: OptionProps): JSX.Element {
  // The draft is kept apart from the room's value, so that a room update does not overwrite it.
  const [draft, setDraft] = useState<string>();
  const commit = (typed: string): void => {
    setDraft(undefined);
    onChange(typed);
  };
  return (
    <label class="field half">
      <span>{game.text(`option.${spec.key}`)}</span>
      <input
        inputMode="numeric"
        maxLength={20}
        placeholder={spec.default === "" ? t("lobby.random") : `${spec.min}–${spec.max}`}
        value={draft ?? value}
        disabled={disabled}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value)}
      />
    </label>
  );
}

export function Access({ connection, state }: RoomProps): JSX.Element {
  const lock = (password: string): void => connection.request("SetPassword", new SetPasswordT(password));
  const commit = (field: HTMLInputElement): void => {
    lock(field.value);
    field.value = "";
  };
  return (
    <>
      <div class="row">
        <label class="field">
          <span>{t("lobby.password")}</span>
          <input
            maxLength={100}
            autocomplete="off"
            autocapitalize="none"
            placeholder={t(state.locked ? "lobby.hasPassword" : "lobby.noPassword")}
            onChange={(event) => commit(event.currentTarget)}
          />
        </label>
        {state.locked && (
          <IconButton icon="close" label={t("lobby.clearPassword")} onClick={() => lock("")} />
        )}
      </div>
      <Toggle
        label={t("lobby.listed")}
        on={state.listed}
        onChange={(on) => connection.request("SetListed", new SetListedT(on))}
      />
    </>
  );
}

export function Settings({
  game,
  options,
  disabled,
  ...room
}: RoomProps & { game: GameEntry; options?: OptionSpec[]; disabled: boolean }): JSX.Element {
  const usual = useFetched(() => api.options(game.id), [game]) ?? [];
  const specs = options ?? usual;
  const { fixed, seats, teamSize } = room.state;
  const offered = specs.filter((spec) => isForRooms(spec) && !fixed.some(({ key }) => key === spec.key));
  const decided = fixed.filter(({ key, value }) => key === "map" || value !== "");
  const wanted = offered.some(({ key }) => key === "players")
    ? room.state.settings.find(({ key }) => key === "players")
    : undefined;
  return (
    <div class="settings">
      <PackChoice {...room} disabled={disabled} />
      {decided.map(({ key, value }) => (
        <p key={key} class="field fixed-option">
          <span>{key === "map" ? t("lobby.map") : game.text(`option.${key}`)}</span>
          <bdi>{optionText(game, key, value)}</bdi>
        </p>
      ))}
      {offered.map((spec) => {
        const Control = spec.choices ? Choice : WholeNumber;
        const value = room.state.settings.find(({ key }) => key === spec.key)?.value ?? "";
        const onChange = (next: string): void =>
          room.connection.request("Setting", new SettingT(spec.key, next));
        return <Control key={spec.key} {...{ game, spec, value, disabled, onChange }} />;
      })}
      {teamSize > 1 && (
        <p class="soft small">{t("lobby.fullTeams", { teams: seats / teamSize, size: teamSize, seats })}</p>
      )}
      {teamSize === 1 && Number(wanted?.value) > seats && (
        <p class="soft small">{t("lobby.mostSeats", { seats })}</p>
      )}
      {room.me.leader && <Access {...room} />}
    </div>
  );
}
