import type { JSX } from "preact";
import { formatNumber } from "../text/catalogue";

interface StatListProps {
  of: readonly (readonly [name: string, value: number | string])[];
  label?: string;
}

/** A row of results or tallies. */
export function StatList({ of, label }: StatListProps): JSX.Element {
  return (
    <dl class="figures" aria-label={label}>
      {of.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{typeof value === "number" ? formatNumber(value) : value}</dd>
        </div>
      ))}
    </dl>
  );
}
