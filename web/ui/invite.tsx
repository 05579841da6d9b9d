import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/api";
import { t } from "../text/messages";
import { Dialog } from "./dialog";
import { Icon } from "./icon";
import { pageAddress, ShareLink } from "./share-link";

interface Invitation {
  base: string;
  /** Why the link will not work from another machine. */
  caveat?(): string;
  /** Whether whoever is at this screen may be asked by Windows' firewall. */
  firewall?: boolean;
}

export async function invitation(): Promise<Invitation> {
  const { base, local } = pageAddress();
  if (!local) return { base };
  try {
    const host = await api.host();
    const shared = host.shared_url ?? (host.owner ? (await api.invite()).shared_url : null);
    return shared
      ? { base: shared, firewall: host.system === "windows" }
      : { base, caveat: () => t("invite.closed") };
  } catch (error) {
    return { base, caveat: () => (error as Error).message };
  }
}

interface InviteProps {
  /** Which page of this host the link leads to. */
  fragment: string;
  children?: ComponentChildren;
}

function InviteDialog({ fragment, children, onClose }: InviteProps & { onClose(): void }): JSX.Element {
  const [found, setFound] = useState<Invitation>();
  useEffect(() => void invitation().then(setFound), []);
  return (
    <Dialog title={t("invite.title")} onClose={onClose}>
      <p class="soft">{found ? (found.caveat?.() ?? t("invite.text")) : t("invite.opening")}</p>
      {found && <ShareLink link={found.base + fragment} scannable={found.caveat === undefined} />}
      {found?.firewall && <p class="small">{t("invite.firewall")}</p>}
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
