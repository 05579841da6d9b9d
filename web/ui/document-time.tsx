import type { JSX } from "preact";
import type { StoredDocument } from "../api/api";
import { locale } from "../text/language";

export function DocumentTime({ of }: { of: Pick<StoredDocument, "saved_at"> }): JSX.Element {
  return (
    <time>
      {new Date(1000 * of.saved_at).toLocaleString(locale.value, { dateStyle: "medium", timeStyle: "short" })}
    </time>
  );
}
