import type { JSX } from "preact";

/** A key's name on a button. A style draws it, which keeps it out of the button's own name. */
export function KeyBadge({ label }: { label: string }): JSX.Element {
  return <kbd data-key={label} />;
}
