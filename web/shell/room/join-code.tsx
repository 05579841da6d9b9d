import type { JSX } from "preact";
import { JoinMode, SetJoinModeT } from "#generated/shell_generated";
import { links } from "../../api/router";
import { t } from "../../text/messages";
import { Icon } from "../../ui/icon";
import { InviteButton } from "../../ui/invite";
import { SegmentedControl } from "../../ui/segmented-control";
import { WorldLinkButton } from "../../ui/world-link/world-link";
import type { RoomProps } from "../connection/room-connection";

const modeNames = { [JoinMode.Open]: "open", [JoinMode.Ask]: "ask", [JoinMode.Closed]: "closed" } as const;

export function JoinCode({ digits }: { digits: string }): JSX.Element {
  return (
    <p class="join-code">
      <span class="soft">{t("join.code")}</span> <b>{`${digits.slice(0, 3)} ${digits.slice(3)}`}</b>
    </p>
  );
}

export function RoomInviteButton({ connection, state, me }: RoomProps): JSX.Element {
  const { joinCode, joinMode } = state.party;
  return (
    <InviteButton fragment={links.room(connection.code)}>
      {joinCode !== "" && <JoinCode digits={joinCode} />}
      {me.leader && (
        <SegmentedControl
          label={t("join.mode")}
          choices={[JoinMode.Open, JoinMode.Ask, JoinMode.Closed]}
          chosen={joinMode}
          nameOf={(mode) => t(`join.mode.${modeNames[mode]}`)}
          onChoose={(mode) => connection.request("SetJoinMode", new SetJoinModeT(mode))}
        />
      )}
      {state.worldFile !== "" && <WorldLinkButton world={state.worldFile} />}
      <a class="button" href={links.display(connection.code)} target="_blank" rel="noreferrer">
        <Icon name="screen" />
        {t("join.display")}
      </a>
    </InviteButton>
  );
}
