import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../api/api";
import { setPageTitle } from "../../base/page-title";
import { t } from "../../text/messages";
import { usePolling } from "../../ui/hooks";
import { Loading, Notice } from "../../ui/notice";
import { ModerationQueue } from "../moderation/queue";
import { Page } from "../top-bar/top-bar";
import { Accounts } from "./accounts";
import { Nodes } from "./nodes";
import { type HostStatus, ownerApi } from "./owner-api";
import { QuitButton } from "./quit";
import { RoomPanel } from "./room-panel";
import { sizeOf } from "./size";

const refreshMs = 2000;
const nearlyFullBytes = 100_000;

function Figures({ status }: { status: HostStatus }): JSX.Element {
  const figures = [
    [t("owner.rooms"), status.rooms.length],
    [
      t("owner.players"),
      status.rooms.flatMap(({ members }) => members).filter(({ connected }) => connected).length,
    ],
    [t("owner.connections"), status.connections],
    [t("owner.profiles"), status.profiles],
    [t("owner.diskUsed"), sizeOf(status.disk_used_bytes)],
    [t("owner.diskLimit"), sizeOf(status.disk_limit_bytes)],
    // A node's own disk holds only its temporary files.
    ...(status.nodes ? [] : [[t("owner.diskFree"), sizeOf(status.disk_free_bytes)]]),
  ];
  return (
    <dl class="figures owner-figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function OwnerPage(): JSX.Element {
  const [status, setStatus] = useState<HostStatus | Error>();
  const refresh = (): void => void ownerApi.status().then(setStatus, setStatus);
  useEffect(() => setPageTitle(() => t("owner")), []);
  usePolling(refresh, refreshMs);

  if (status === undefined) return <Loading label={t("loading")} share={0.5} />;
  if (status instanceof ApiError && status.reason === "not_owner")
    return <Notice title={t("owner.refused")} text={t("owner.refusedText")} />;
  if (status instanceof Error) return <Notice title={t("owner")} text={status.message} />;
  return (
    <Page heading={t("owner")} text={t("owner.text")} tools={<QuitButton />}>
      <Figures status={status} />
      {status.disk_available_bytes < nearlyFullBytes && (
        <p class="warning" role="alert">
          {t("owner.diskFull")}
        </p>
      )}
      {status.nodes && <Nodes nodes={status.nodes} />}
      <section class="stack">
        <h2>{t("owner.rooms")}</h2>
        {status.rooms.length === 0 && <p class="soft">{t("owner.noRooms")}</p>}
        <ul class="documents">
          {[...status.rooms]
            .sort((a, b) => a.number - b.number)
            .map((room) => (
              <RoomPanel
                key={room.code}
                room={room}
                node={status.nodes?.find(({ id }) => id === room.node)?.address}
                onChange={refresh}
              />
            ))}
        </ul>
      </section>
      <ModerationQueue />
      <Accounts count={status.profiles} own={status.owner_profile} onChange={refresh} />
    </Page>
  );
}
