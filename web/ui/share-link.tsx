import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../text/messages";
import { toast, toastError } from "./toasts";

/** This host's address as the page knows it, and whether that works on this computer only. */
export function pageAddress(): { base: string; local: boolean } {
  const here = new URL(".", location.href);
  return { base: here.href, local: /^(localhost|127\.[\d.]+|\[::1\])$/.test(here.hostname) };
}

/** The encoder is fetched when it is first needed, to keep it out of the home page. */
export function QrCode({ text }: { text: string }): JSX.Element {
  const [encoder, setEncoder] = useState<typeof import("./qr-encoder")>();
  useEffect(() => void import("./qr-encoder").then(setEncoder, toastError), []);
  if (!encoder) return <div class="qr-code" />;
  const { data, size } = encoder.encode(text, { border: 3, ecc: "M" });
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

/** A link to copy and, if another device can open it, to scan. */
export function ShareLink({ link, scannable }: { link: string; scannable: boolean }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  // The clipboard API is not offered to a page served over plain http.
  const copy = (): void => {
    field.current?.select();
    if (document.execCommand("copy")) toast(t("invite.copied"));
  };
  return (
    <>
      {scannable && <QrCode text={link} />}
      <div class="row">
        <input ref={field} readOnly aria-label={t("invite.link")} value={link} />
        <button type="button" class="button primary" onClick={copy}>
          {t("invite.copy")}
        </button>
      </div>
    </>
  );
}
