import type { JSX } from "preact";
import { formatNumber } from "../text/catalogue";

interface FiguresProps {
  of: readonly (readonly [name: string, value: number | string])[];
  label?: string;
}

/** A row of results or tallies. */
export function Figures({ of, label }: FiguresProps): JSX.Element {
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
