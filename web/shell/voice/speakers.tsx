// Who is in voice, and who is speaking.

import type { JSX } from "preact";
import { t } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { Icon } from "../../ui/icon";
import type { Member } from "../connection/room-connection";
import type { VoiceRoomProps } from "./voice";

export function isSpeaking({ connection, voice, me }: VoiceRoomProps, member: Member): boolean {
  const call = voice.call.value;
  if (member.id === me.id) return call?.talking.value === true;
  return !connection.mutedMembers.value.has(member.id) && call?.peerOf(member)?.speaking.value === true;
}

/** For a member's row. */
export function VoiceMark({ member, ...room }: VoiceRoomProps & { member: Member }): JSX.Element | null {
  if (member.voice === 0) return null;
  const status = room.voice.call.value?.peerOf(member)?.status.value ?? "connected";
  if (status !== "connected") return <span class="chip">{t(`voice.${status}`)}</span>;
  const speaking = isSpeaking(room, member);
  const label = t(speaking ? "voice.speaking" : "voice.has", { name: member.name });
  return (
    <span class={speaking ? "voice-mark speaking" : "voice-mark"} role="img" aria-label={label} title={label}>
      <Icon name={speaking ? "speaking" : "microphone"} />
    </span>
  );
}

/** The list of speakers over a match. The player's own speech shows on the talk button. */
export function Speakers(room: VoiceRoomProps): JSX.Element {
  const speakers = room.state.members.filter(
    (member) => member.id !== room.me.id && isSpeaking(room, member),
  );
  return (
    <ul class="speakers">
      {speakers.map(({ id, name, avatar }) => (
        <li key={id} aria-label={t("voice.speaking", { name })}>
          <Icon name="speaking" />
          <Avatar of={avatar} />
          <bdi class="clipped">{name}</bdi>
        </li>
      ))}
    </ul>
  );
}
