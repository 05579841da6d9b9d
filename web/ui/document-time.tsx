import type { JSX } from "preact";
import type { StoredDocument } from "../api";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function DocumentTime({ of }: { of: StoredDocument }): JSX.Element {
  return <time>{dates.format(1000 * of.saved_at)}</time>;
}
