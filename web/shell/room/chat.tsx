import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SayT } from "#generated/shell_generated";
import { t } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { Icon } from "../../ui/icon";
import type { RoomConnection, RoomProps } from "../connection/room-connection";

/** `since` leaves out lines from before that time. */
export function ChatLog({ connection, since }: { connection: RoomConnection; since?: number }): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  const lines = connection.chat.value.filter(
    (line) =>
      !connection.mutedMembers.value.has(line.member) &&
      (since === undefined || (!line.old && line.at >= since)),
  );
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines.at(-1)?.id]);
  return (
    <div ref={log} class="chat-log" role="log">
      {lines.length === 0 && since === undefined && <p class="soft small">{t("chat.empty")}</p>}
      {lines.map((line) => (
        <p key={line.id} class="chat-line">
          {line.teamOnly && <span class="chip">{t("chat.team")}</span>} <Avatar of={line.avatar} />{" "}
          <bdi class="speaker">{line.name}</bdi> <bdi>{line.text}</bdi>
        </p>
      ))}
    </div>
  );
}

/** With `onDone` it takes the focus, and is done when a line is sent or Escape is pressed. */
export function ChatForm({ connection, state, onDone }: RoomProps & { onDone?(): void }): JSX.Element {
  const [typed, setTyped] = useState("");
  const toTeam = connection.speaksToTeam.value;
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => onDone && field.current?.focus(), []);
  const hasTeams = state.teamSize > 1;

  const send = (event: Event): void => {
    event.preventDefault();
    if (typed.trim() !== "") connection.request("Say", new SayT(typed, hasTeams && toTeam));
    setTyped("");
    onDone?.();
  };
  return (
    <form
      class="row chat-form"
      onSubmit={send}
      onKeyDown={(event) => event.code === "Escape" && !event.isComposing && onDone?.()}
    >
      {hasTeams && (
        <button
          type="button"
          class={toTeam ? "button accented" : "button"}
          title={t("chat.audience")}
          onClick={() => {
            connection.speaksToTeam.value = !toTeam;
            field.current?.focus();
          }}
        >
          {t(toTeam ? "chat.team" : "chat.room")}
        </button>
      )}
      <input
        ref={field}
        aria-label={t("chat")}
        placeholder={t("chat.placeholder")}
        maxLength={200}
        enterKeyHint="send"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit" class="button round" aria-label={t("chat.send")}>
        <Icon name="arrow" />
      </button>
    </form>
  );
}
