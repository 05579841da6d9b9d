import type { JSX } from "preact";
import { LetBackT, PickTeamT, RemoveT } from "#generated/shell_generated";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Icon, IconButton } from "../../ui/icon";
import { audience, type Member, type RoomProps } from "../connection/room-connection";
import { RemoveButton } from "../remove-button";
import { VoiceMark } from "../voice/speakers";
import type { VoiceRoomProps } from "../voice/voice";

/** One who came too late for this match may have a team for the next. */
const isWatcher = ({ team, watching }: Member): boolean => watching || team === audience;

function MemberRow({ member, ...room }: VoiceRoomProps & { member: Member }): JSX.Element {
  const { connection, me } = room;
  const { id, name } = member;
  const muted = connection.mutedMembers.value.has(id);
  const flipMute = (): void => {
    const others = [...connection.mutedMembers.value].filter((one) => one !== id);
    connection.mutedMembers.value = new Set(muted ? others : [...others, id]);
  };
  return (
    <li class={member.connected ? "member" : "member soft"}>
      <span class="member-mark" title={member.leader ? t("lobby.leader") : undefined}>
        <Icon name={member.leader ? "crown" : "person"} />
      </span>
      <bdi class="clipped">{name}</bdi>
      {id === me.id && <span class="chip">{t("lobby.you")}</span>}
      {!member.connected && <span class="chip">{t("lobby.away")}</span>}
      {member.playing && !me.seated && <span class="chip">{t("lobby.inMatch")}</span>}
      {member.watching && member.team !== audience && <span class="chip">{t("lobby.playsNext")}</span>}
      <VoiceMark {...room} member={member} />
      {id !== me.id && (
        <span class="member-tools">
          <IconButton
            icon={muted ? "muted" : member.voice === 0 ? "chat" : "sound"}
            label={t(muted ? "chat.unmute" : "chat.mute", { name })}
            onClick={flipMute}
          />
          {me.leader && (
            <RemoveButton name={name} onConfirm={() => connection.request("Remove", new RemoveT(id))} />
          )}
        </span>
      )}
    </li>
  );
}

/** Every team that has somebody in it, and one empty one to move to. */
function teamsShown({ state, me }: RoomProps): number[] {
  const all = Array.from({ length: state.seats / state.teamSize }, (_, team) => team);
  const taken = new Set(state.members.map((member) => member.team));
  const spare = me.seated ? undefined : all.find((team) => !taken.has(team));
  return all.filter((team) => taken.has(team) || team === spare);
}

function MemberList({ members, ...room }: VoiceRoomProps & { members: Member[] }): JSX.Element {
  return (
    <ul class="members">
      {members.map((member) => (
        <MemberRow key={member.id} {...room} member={member} />
      ))}
    </ul>
  );
}

function Players(room: VoiceRoomProps): JSX.Element {
  const { connection, state, me } = room;
  if (state.teamSize === 1)
    return <MemberList {...room} members={state.members.filter((member) => !isWatcher(member))} />;
  return (
    <div class="teams">
      {teamsShown(room).map((team) => {
        const members = state.members.filter((member) => member.team === team);
        const number = team + 1;
        return (
          <section
            key={team}
            class={team === me.team ? "team own" : "team"}
            aria-label={t("lobby.team", { number })}
          >
            <h3>{t("lobby.team", { number })}</h3>
            <MemberList {...room} members={members} />
            {team !== me.team && !me.seated && members.length < state.teamSize && (
              <Button onClick={() => connection.request("PickTeam", new PickTeamT(team))}>
                {t("lobby.joinTeam", { number })}
              </Button>
            )}
          </section>
        );
      })}
    </div>
  );
}

/** Moves between the audience and the first team that has room. Nothing while there is nowhere to move. */
export function SeatButton({ connection, state, me }: RoomProps): JSX.Element | null {
  const sizeOf = (wanted: number): number => state.members.filter(({ team }) => team === wanted).length;
  const teams = Array.from({ length: state.seats / state.teamSize }, (_, team) => team);
  const other = me.team === audience ? teams.find((team) => sizeOf(team) < state.teamSize) : audience;
  if (other === undefined || (me.seated && !me.watching)) return null;
  if (other === audience && sizeOf(audience) >= state.watchers) return null;
  return (
    <Button
      icon={other === audience ? "eye" : "person"}
      onClick={() => connection.request("PickTeam", new PickTeamT(other))}
    >
      {t(other === audience ? "lobby.watch" : "lobby.sit")}
    </Button>
  );
}

function Audience(room: VoiceRoomProps): JSX.Element {
  const watchers = room.state.members.filter(isWatcher);
  return (
    <section class="stack" aria-label={t("lobby.audience")}>
      {watchers.length > 0 && <h3>{t("lobby.audience")}</h3>}
      {watchers.length > 0 && <MemberList {...room} members={watchers} />}
      <SeatButton {...room} />
    </section>
  );
}

function Removed({ connection, state }: RoomProps): JSX.Element {
  return (
    <section class="stack" aria-label={t("lobby.removed")}>
      <h3>{t("lobby.removed")}</h3>
      <ul class="members">
        {state.removed.map(({ profile, name }) => (
          <li key={profile} class="member removed">
            <bdi class="clipped soft">{name}</bdi>
            <Button onClick={() => connection.request("LetBack", new LetBackT(profile))}>
              {t("lobby.letBack")}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Members(room: VoiceRoomProps): JSX.Element {
  return (
    <>
      <Players {...room} />
      {room.state.watchers > 0 && <Audience {...room} />}
      {room.state.removed.length > 0 && <Removed {...room} />}
    </>
  );
}
