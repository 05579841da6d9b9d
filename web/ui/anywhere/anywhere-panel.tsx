import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorText } from "../../text/errors";
import { t as shell } from "../../text/messages";
import { Button } from "../button";
import { Confirm } from "../confirm";
import { Icon } from "../icon";
import { ShareLink } from "../share-link";
import { Toggle } from "../toggle";
import { type AnywhereStatus, inviteApi, type PanelProps } from "./invite-api";
import { t } from "./messages";

const downloads = {
  cloudflared: "https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/",
  tailscale: "https://tailscale.com/download",
};

function OutsideLink({ href, children }: { href: string; children: string }): JSX.Element {
  return (
    <a class="button wraps" href={href} target="_blank" rel="noreferrer">
      <Icon name="link" />
      {children}
    </a>
  );
}

function Output({ output }: AnywhereStatus): JSX.Element | null {
  return output.length > 0 ? <samp class="program-output">{output.join("\n")}</samp> : null;
}

function Ways({ status, change }: PanelProps): JSX.Element {
  const { available, problem, way: failedWay } = status.anywhere;
  const hasTunnel = available.some((way) => way !== "router");
  return (
    <>
      {problem ? (
        <p class="invite-problem" role="alert">
          {t("failed", { detail: errorText(problem) })} {failedWay === "router" && t("failed.router")}
        </p>
      ) : (
        <p class="soft">{t("off")}</p>
      )}
      <Output {...status.anywhere} />
      {!hasTunnel && (
        <>
          <p>{t("install")}</p>
          <div class="choices">
            <OutsideLink href={downloads.cloudflared}>{t("install.cloudflared")}</OutsideLink>
            <OutsideLink href={downloads.tailscale}>{t("install.tailscale")}</OutsideLink>
          </div>
        </>
      )}
      {available.map((way, place) => (
        <Button
          key={way}
          look={place === 0 && hasTunnel ? "way primary" : "way"}
          onClick={() => change(inviteApi.open(way))}
        >
          {t(`way.${way}`)}
          <span class="small">{t(`way.${way}.text`)}</span>
        </Button>
      ))}
    </>
  );
}

function Link({ status, fragment, change, url }: PanelProps & { url: string }): JSX.Element {
  const { state, way, problem, open_to_all } = status.anywhere;
  const letsIn = open_to_all || fragment.startsWith("#/room/");
  return (
    <>
      {state === "working" ? (
        <p class="link-checked" role="status">
          <Icon name="check" /> {t("working")}
        </p>
      ) : (
        <p class="invite-problem" role="status">
          {problem
            ? t("unchecked.why", { detail: errorText(problem) })
            : t(way === "router" ? "unchecked.router" : "unchecked")}
        </p>
      )}
      {way !== "router" && <Output {...status.anywhere} />}
      <p class="soft">
        {t(open_to_all ? "who.all" : "who.invited", { through: t(`through.${way ?? "command"}`) })}
        {!open_to_all && status.network.url !== null && ` ${t("who.network")}`}
      </p>
      {letsIn ? <ShareLink link={url + fragment} scannable /> : <p>{t("needsRoom")}</p>}
      {!status.public && (
        <Toggle label={t("openToAll")} on={open_to_all} onChange={(on) => change(inviteApi.openToAll(on))} />
      )}
    </>
  );
}

export function AnywherePanel(props: PanelProps): JSX.Element {
  const [closing, setClosing] = useState(false);
  const { state, url } = props.status.anywhere;
  const close = (): void => props.change(inviteApi.close("anywhere"));
  if (state === "off" || state === "failed") return <Ways {...props} />;
  if (state !== "working" && state !== "unchecked")
    return (
      <>
        <p class="waiting" role="status">
          {t(state)}
        </p>
        {url && <OutsideLink href={url}>{t("approve")}</OutsideLink>}
        <Button onClick={close}>{shell("cancel")}</Button>
      </>
    );
  return (
    <>
      <Link {...props} url={url ?? ""} />
      <Button onClick={() => setClosing(true)}>{t("close")}</Button>
      {closing && (
        <Confirm
          title={t("close.ask")}
          text={t("close.text")}
          action={t("close")}
          onConfirm={close}
          onClose={() => setClosing(false)}
        />
      )}
    </>
  );
}
