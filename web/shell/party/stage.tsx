// The lobby's people, standing in front of the chosen game's art.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Phase, ReactT } from "#generated/shell_generated";
import type { GameEntry } from "../../engine/game";
import { t as shell } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { Dialog } from "../../ui/dialog";
import { Icon, IconButton } from "../../ui/icon";
import type { RoomProps } from "../connection/room-connection";
import { MemberChips, type MemberProps, Members, MemberTools } from "../room/members";
import { isSpeaking, VoiceMark } from "../voice/speakers";
import type { VoiceRoomProps } from "../voice/voice";
import { t } from "./messages";
import { useCountdown } from "./use-countdown";

/** Icons, in the order of their numbers on the wire. */
const reactions = ["hand", "heart", "starred", "trophy", "skull", "help"] as const;

function Figure({ member, ...room }: MemberProps): JSX.Element {
  const reaction = room.connection.reactions.value.get(member.id);
  return (
    <>
      <span class={isSpeaking(room, member) ? "figure speaking" : "figure"}>
        <span key={reaction?.number} class={reaction ? "hop" : undefined}>
          <Avatar of={member.avatar} />
        </span>
        {member.leader && (
          <span class="badge leads" role="img" aria-label={shell("lobby.leader")}>
            <Icon name="crown" />
          </span>
        )}
        {member.ready && (
          <span class="badge ready" role="img" aria-label={t("ready.is", { name: member.name })}>
            <Icon name="check" />
          </span>
        )}
        {reaction && (
          <span key={-reaction.number} class="reaction">
            <Icon name={reactions[reaction.kind] ?? "heart"} />
          </span>
        )}
      </span>
      <bdi class="clipped">{member.name}</bdi>
    </>
  );
}

function Token(props: MemberProps): JSX.Element {
  const { member, me, state, connection } = props;
  const [open, setOpen] = useState(false);
  const turn = state.party.queue.indexOf(member.person) - state.seats + 1;
  return (
    <li class={member.connected ? "member token" : "member token away"}>
      {member.id === me.id || connection.isDisplay ? (
        <span class="person">
          <Figure {...props} />
        </span>
      ) : (
        <button type="button" class="person" aria-label={member.name} onClick={() => setOpen(true)}>
          <Figure {...props} />
        </button>
      )}
      <span class="marks-of">
        <MemberChips {...props} />
        {member.loading && <span class="chip">{t("loading")}</span>}
        {turn > 0 && state.teamSize === 1 && <span class="chip">{t("queue.turn", { turn })}</span>}
        <VoiceMark {...props} />
      </span>
      {open && (
        <Dialog title={member.name} onClose={() => setOpen(false)}>
          <MemberTools {...props} spelledOut />
        </Dialog>
      )}
    </li>
  );
}

function Countdown({ state }: RoomProps): JSX.Element | null {
  const seconds = useCountdown(state.party.countdownMs);
  if (seconds === undefined || state.phase !== Phase.Lobby || state.quick) return null;
  return (
    <p class="start-countdown" role="timer">
      {seconds > 0 ? (
        <b key={seconds}>{seconds}</b>
      ) : (
        state.members.some(({ loading }) => loading) && t("countdown.loading")
      )}
    </p>
  );
}

export function Reactions({ connection }: RoomProps): JSX.Element {
  return (
    <div class="reactions" role="toolbar" aria-label={t("react")}>
      {reactions.map((icon, kind) => (
        <IconButton
          key={icon}
          icon={icon}
          label={t(`react.${icon}`)}
          onClick={() => connection.request("React", new ReactT(kind))}
        />
      ))}
    </div>
  );
}

export function Stage({
  game,
  children,
  ...room
}: VoiceRoomProps & { game: GameEntry; children?: ComponentChildren }): JSX.Element {
  return (
    <section
      class="stage"
      aria-label={shell("lobby.players")}
      style={{ "--art": `url(${JSON.stringify(new URL(game.cover, location.href).href)})` }}
    >
      <Countdown {...room} />
      <Members {...room} Row={Token} />
      {children}
    </section>
  );
}
