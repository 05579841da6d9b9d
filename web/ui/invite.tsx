import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, hostInfo } from "../api/api";
import { t } from "../text/messages";
import { Dialog } from "./dialog";
import { useFetched } from "./hooks";
import { Icon } from "./icon";
import { pageAddress, ShareLink } from "./share-link";

interface Invitation {
  base: string;
  /** Why the link will not work from another machine. */
  caveat?(): string;
}

export async function invitation(): Promise<Invitation> {
  const { base, local } = pageAddress();
  if (!local) return { base };
  try {
    const host = await api.host();
    const shared = host.shared_url ?? (host.owner ? (await api.invite()).shared_url : null);
    return shared ? { base: shared } : { base, caveat: () => t("invite.closed") };
  } catch (error) {
    return { base, caveat: () => (error as Error).message };
  }
}

interface InviteProps {
  /** Which page of this host the link leads to. */
  fragment: string;
  children?: ComponentChildren;
}

/** For those who cannot change how the host is reached: guests, and the owner of several nodes. */
function GuestInvitation({ fragment }: InviteProps): JSX.Element {
  const [found, setFound] = useState<Invitation>();
  useEffect(() => void invitation().then(setFound), []);
  const isOnline = found && (found.base.startsWith("https:") || found.base === hostInfo.value?.anywhere_url);
  return (
    <>
      <p class="soft">
        {found ? (found.caveat?.() ?? t(isOnline ? "invite.anywhere" : "invite.text")) : t("loading")}
      </p>
      {found && <ShareLink link={found.base + fragment} scannable={found.caveat === undefined} />}
    </>
  );
}

function InviteDialog({ fragment, children, onClose }: InviteProps & { onClose(): void }): JSX.Element {
  const loaded = useFetched(async () => ({
    View: (await api.host().then(({ owner, cluster }) => owner && !cluster))
      ? (await import("./anywhere/owner-invitation")).OwnerInvitation
      : GuestInvitation,
  }));
  return (
    <Dialog title={t("invite.title")} onClose={onClose}>
      {loaded ? <loaded.View fragment={fragment} /> : <p class="soft">{t("loading")}</p>}
      {children}
    </Dialog>
  );
}

export function InviteButton(props: InviteProps): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button accented" onClick={() => setOpen(true)}>
        <Icon name="link" />
        {t("invite")}
      </button>
      {open && <InviteDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
