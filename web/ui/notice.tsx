import type { ComponentChildren, JSX } from "preact";
import { links } from "../api/router";
import logo from "../art/logo.svg";
import { t } from "../text/messages";

interface NoticeProps {
  title: string;
  text?: string;
  /** There is no host to go back to. */
  final?: boolean;
  onLeave?(): void;
  children?: ComponentChildren;
}

/** A full-screen message, with a link back to the home page. */
export function Notice({ title, text, final, onLeave, children }: NoticeProps): JSX.Element {
  return (
    <main class="centred">
      <div class="panel notice">
        <img src={logo} alt="" width="64" height="64" />
        <h1>{title}</h1>
        {text && <p class="soft">{text}</p>}
        {children}
        {!final && (
          <a class="button" href={links.home} onClick={onLeave}>
            {t("home.back")}
          </a>
        )}
      </div>
    </main>
  );
}

export function Loading({ label, share }: { label: string; share: number }): JSX.Element {
  return (
    <main class="centred">
      <div class="notice">
        <img src={logo} alt="" width="64" height="64" />
        <progress aria-label={label} value={share} />
        <p class="soft">{label}</p>
      </div>
    </main>
  );
}
