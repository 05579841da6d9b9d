import type { FunctionComponent, JSX } from "preact";
import { useState } from "preact/hooks";
import { HandOverT, LetBackT, PickTeamT, RemoveT } from "#generated/shell_generated";
import { t } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { Button, LabelledButton } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { Icon, IconButton } from "../../ui/icon";
import { audience, type Member, type RoomProps } from "../connection/room-connection";
import { ReportButton } from "../moderation/report";
import { RemoveButton } from "../remove-button";
import { VoiceMark } from "../voice/speakers";
import type { VoiceRoomProps } from "../voice/voice";

/** One who came too late for this match may have a team for the next. */
const isWatcher = ({ team, watching }: Member): boolean => watching || team === audience;

export type MemberProps = VoiceRoomProps & { member: Member };
type ListProps = VoiceRoomProps & { Row: FunctionComponent<MemberProps> };

export function MemberChips({ member, me }: MemberProps): JSX.Element {
  return (
    <>
      {member.id === me.id && <span class="chip">{t("lobby.you")}</span>}
      {!member.connected && <span class="chip">{t("lobby.away")}</span>}
      {member.playing && !me.seated && <span class="chip">{t("lobby.inMatch")}</span>}
      {member.watching && member.team !== audience && <span class="chip">{t("lobby.playsNext")}</span>}
    </>
  );
}

/** What can be done about another member: as icons in their row, or `spelledOut`. */
export function MemberTools({
  member: { id, name },
  connection,
  me,
  spelledOut,
}: MemberProps & { spelledOut?: boolean }): JSX.Element {
  const [handingOver, setHandingOver] = useState(false);
  const { mutedMembers } = connection;
  const isMuted = mutedMembers.value.has(id);
  const flipMute = (): void => {
    mutedMembers.value = new Set([...mutedMembers.value, id].filter((other) => other !== id || !isMuted));
  };
  const Tool = spelledOut ? LabelledButton : IconButton;
  return (
    <span class={spelledOut ? "stack" : "member-tools"}>
      <Tool
        icon={isMuted ? "muted" : "chat"}
        label={t(isMuted ? "chat.unmute" : "chat.mute", { name })}
        onClick={flipMute}
      />
      {spelledOut && <ReportButton connection={connection} member={id} />}
      {me.leader && (
        <>
          <Tool icon="crown" label={t("lobby.handOver", { name })} onClick={() => setHandingOver(true)} />
          <RemoveButton
            name={name}
            Tool={Tool}
            onConfirm={() => connection.request("Remove", new RemoveT(id))}
          />
        </>
      )}
      {handingOver && (
        <Confirm
          title={t("lobby.handOver", { name })}
          text={t("lobby.handOverText")}
          action={t("lobby.handOverNow")}
          onConfirm={() => connection.request("HandOver", new HandOverT(id))}
          onClose={() => setHandingOver(false)}
        />
      )}
    </span>
  );
}

function MemberRow(props: MemberProps): JSX.Element {
  const { member, me } = props;
  return (
    <li class="member">
      <Avatar of={member.avatar} />
      <bdi class="clipped">{member.name}</bdi>
      {member.leader && (
        <span class="member-mark" title={t("lobby.leader")}>
          <Icon name="crown" />
        </span>
      )}
      <MemberChips {...props} />
      <VoiceMark {...props} />
      {member.id !== me.id && <MemberTools {...props} />}
    </li>
  );
}

const allTeams = ({ party, teamSize }: RoomProps["state"]): number[] =>
  Array.from({ length: party.places / teamSize }, (_, team) => team);

/** Every team that has somebody in it, and one empty one to move to. */
function teamsShown({ connection, state, me }: RoomProps): number[] {
  const all = allTeams(state);
  const taken = new Set(state.members.map((member) => member.team));
  const spare =
    me.seated || state.quick || connection.isDisplay ? undefined : all.find((team) => !taken.has(team));
  return all.filter((team) => taken.has(team) || team === spare);
}

function MemberList({ members, Row, ...room }: ListProps & { members: Member[] }): JSX.Element {
  return (
    <ul class="members">
      {members.map((member) => (
        <Row key={member.id} {...room} member={member} />
      ))}
    </ul>
  );
}

function Players(room: ListProps): JSX.Element {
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
            {team !== me.team &&
              !me.seated &&
              !state.quick &&
              !connection.isDisplay &&
              members.length < state.teamSize && (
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
  const teams = allTeams(state);
  const other = me.team === audience ? teams.find((team) => sizeOf(team) < state.teamSize) : audience;
  if (other === undefined || state.quick || connection.isDisplay || (me.seated && !me.watching)) return null;
  if (other === audience && sizeOf(audience) >= state.party.audiencePlaces) return null;
  return (
    <Button
      icon={other === audience ? "eye" : "person"}
      onClick={() => connection.request("PickTeam", new PickTeamT(other))}
    >
      {t(other === audience ? "lobby.watch" : "lobby.sit")}
    </Button>
  );
}

function Audience(room: ListProps): JSX.Element {
  const watchers = room.state.members.filter(isWatcher);
  return (
    <section class="stack audience" aria-label={t("lobby.audience")}>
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

function Displays({ connection, state, me }: RoomProps): JSX.Element {
  return (
    <ul class="displays">
      {state.party.displays.map(({ id, name }) => (
        <li key={id} class="member">
          <Icon name="screen" />
          <bdi class="clipped soft">{t("lobby.display", { name })}</bdi>
          {me.leader && (
            <RemoveButton
              name={t("lobby.display", { name })}
              onConfirm={() => connection.request("Remove", new RemoveT(id))}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

export function Members({ Row = MemberRow, ...room }: VoiceRoomProps & Partial<ListProps>): JSX.Element {
  const { party, removed } = room.state;
  return (
    <>
      <Players {...room} Row={Row} />
      {party.audiencePlaces > 0 && <Audience {...room} Row={Row} />}
      {party.displays.length > 0 && !room.connection.isDisplay && <Displays {...room} />}
      {removed.length > 0 && <Removed {...room} />}
    </>
  );
}
