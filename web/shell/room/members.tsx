import type { JSX } from "preact";
import { PickTeamT, RemoveT } from "#generated/shell_generated";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Icon, IconButton } from "../../ui/icon";
import { audience, type Member, type RoomProps } from "../connection/room-connection";
import { VoiceMark } from "../voice/speakers";
import type { VoiceRoomProps } from "../voice/voice";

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
      <VoiceMark {...room} member={member} />
      {id !== me.id && (
        <span class="member-tools">
          <IconButton
            icon={muted ? "muted" : member.voice === 0 ? "chat" : "sound"}
            label={t(muted ? "chat.unmute" : "chat.mute", { name })}
            onClick={flipMute}
          />
          {me.leader && (
            <IconButton
              icon="close"
              label={t("lobby.remove", { name })}
              onClick={() => connection.request("Remove", new RemoveT(id))}
            />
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
    return <MemberList {...room} members={state.members.filter(({ team }) => team !== audience)} />;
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

function Audience(room: VoiceRoomProps): JSX.Element {
  const { connection, state, me } = room;
  const watchers = state.members.filter(({ team }) => team === audience);
  const sizeOf = (wanted: number): number => state.members.filter(({ team }) => team === wanted).length;
  const teams = Array.from({ length: state.seats / state.teamSize }, (_, team) => team);
  const other = me.team === audience ? teams.find((team) => sizeOf(team) < state.teamSize) : audience;
  return (
    <section class="stack" aria-label={t("lobby.audience")}>
      {watchers.length > 0 && <h3>{t("lobby.audience")}</h3>}
      {watchers.length > 0 && <MemberList {...room} members={watchers} />}
      {other !== undefined && (!me.seated || me.watching) && (
        <Button
          icon={other === audience ? "eye" : "person"}
          onClick={() => connection.request("PickTeam", new PickTeamT(other))}
        >
          {t(other === audience ? "lobby.watch" : "lobby.sit")}
        </Button>
      )}
    </section>
  );
}

export function Members(room: VoiceRoomProps): JSX.Element {
  return (
    <>
      <Players {...room} />
      {room.state.watchers > 0 && <Audience {...room} />}
    </>
  );
}
