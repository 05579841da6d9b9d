import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { api } from "../api";
import { t } from "../messages";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { toast } from "../ui/toasts";

interface Invitation {
  base: string;
  /** Why the link will not work from another machine. */
  caveat?: string;
}

async function invitation(): Promise<Invitation> {
  const here = new URL(".", location.href);
  if (!/^(localhost|127\.[\d.]+|\[::1\])$/.test(here.hostname)) return { base: here.href };
  try {
    const host = await api.host();
    const shared = host.shared_url ?? (host.owner ? (await api.invite()).shared_url : null);
    return shared ? { base: shared } : { base: here.href, caveat: t("invite.closed") };
  } catch (error) {
    return { base: here.href, caveat: (error as Error).message };
  }
}

function QrCode({ text }: { text: string }): JSX.Element {
  const { data, size } = encode(text, { border: 3, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={t("invite.code")}
      shape-rendering="crispEdges"
    >
      <path d={squares.join("")} />
    </svg>
  );
}

function InviteDialog({ fragment, onClose }: { fragment: string; onClose(): void }): JSX.Element {
  const [found, setFound] = useState<Invitation>();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => void invitation().then(setFound), []);
  // The clipboard API is not offered to a page served over plain http.
  const copy = (): void => {
    field.current?.select();
    if (document.execCommand("copy")) toast(t("invite.copied"));
  };
  return (
    <Dialog title={t("invite.title")} onClose={onClose}>
      <p class="soft">{found ? (found.caveat ?? t("invite.text")) : t("invite.opening")}</p>
      {found && found.caveat === undefined && <QrCode text={found.base + fragment} />}
      {found && (
        <div class="row">
          <input ref={field} readOnly aria-label={t("invite.link")} value={found.base + fragment} />
          <button type="button" class="button primary" onClick={copy}>
            {t("invite.copy")}
          </button>
        </div>
      )}
    </Dialog>
  );
}

/** `fragment` says which page of this host the link leads to. */
export function InviteButton({ fragment }: { fragment: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button accented" onClick={() => setOpen(true)}>
        <Icon name="link" />
        {t("invite")}
      </button>
      {open && <InviteDialog fragment={fragment} onClose={() => setOpen(false)} />}
    </>
  );
}
