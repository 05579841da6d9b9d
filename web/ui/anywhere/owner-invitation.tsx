import "./anywhere.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t as shell } from "../../text/messages";
import { Button } from "../button";
import { Confirm } from "../confirm";
import { usePolling } from "../hooks";
import { SegmentedControl } from "../segmented-control";
import { pageAddress, ShareLink } from "../share-link";
import { messageOf } from "../toasts";
import { AnywherePanel } from "./anywhere-panel";
import { type InviteStatus, inviteApi, type PanelProps } from "./invite-api";
import { t } from "./messages";

const refreshMs = 1000;
const reaches = ["network", "anywhere"] as const;

function NetworkPanel({ status, fragment, change }: PanelProps): JSX.Element {
  const [closing, setClosing] = useState(false);
  const { url, can_close } = status.network;
  if (url === null)
    return (
      <>
        <p class="soft">{t("network.closed")}</p>
        <Button look="primary" onClick={() => change(inviteApi.open("network"))}>
          {t("network.open")}
        </Button>
      </>
    );
  const here = pageAddress();
  const base = here.local || here.base === status.anywhere_url ? url : here.base;
  return (
    <>
      <p class="soft">{shell(base.startsWith("https:") ? "invite.anywhere" : "invite.text")}</p>
      <ShareLink link={base + fragment} scannable />
      {here.local && status.system === "windows" && <p class="small">{shell("invite.firewall")}</p>}
      {can_close && <Button onClick={() => setClosing(true)}>{t("network.close")}</Button>}
      {closing && (
        <Confirm
          title={t("close.ask")}
          text={t("close.text")}
          action={t("network.close")}
          onConfirm={() => change(inviteApi.close("network"))}
          onClose={() => setClosing(false)}
        />
      )}
    </>
  );
}

/** Opening it opens the host to its network, unless the owner has already chosen Anywhere. */
export function OwnerInvitation({ fragment }: { fragment: string }): JSX.Element {
  const [status, setStatus] = useState<InviteStatus>();
  const [reach, setReach] = useState<(typeof reaches)[number]>();
  const [failure, setFailure] = useState("");
  const requestsMade = useRef(0);
  /** An answer to an earlier request is out of date. */
  const show = async (request: Promise<InviteStatus>): Promise<void> => {
    const number = ++requestsMade.current;
    const answer = await request;
    if (number === requestsMade.current) setStatus(answer);
  };
  const change = (request: Promise<InviteStatus>): void => {
    setFailure("");
    show(request).catch((error) => setFailure(messageOf(error)));
  };
  useEffect(() => {
    const begin = async (): Promise<InviteStatus> => {
      const found = await inviteApi.status();
      const isOff = found.anywhere.state === "off";
      const opened = isOff ? inviteApi.open("network") : Promise.resolve(found);
      const shown = await opened.catch((error) => {
        setFailure(messageOf(error));
        return found;
      });
      setReach(isOff ? "network" : "anywhere");
      setStatus(shown);
      return shown;
    };
    change(begin());
  }, []);
  usePolling(() => void show(inviteApi.status()).catch(() => {}), refreshMs);

  if (!status || !reach) return <p class="soft">{failure || shell("invite.opening")}</p>;
  const Panel = reach === "network" ? NetworkPanel : AnywherePanel;
  return (
    <>
      <SegmentedControl
        label={t("reach")}
        choices={reaches}
        chosen={reach}
        nameOf={(one) => t(`reach.${one}`)}
        onChoose={(one) => {
          setFailure("");
          setReach(one);
        }}
      />
      {failure !== "" && (
        <p class="invite-problem" role="alert">
          {failure}
        </p>
      )}
      <Panel status={status} fragment={fragment} change={change} />
    </>
  );
}
