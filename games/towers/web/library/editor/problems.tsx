import type { JSX } from "preact";
import { FaultKind } from "#generated/towers_generated";
import type { Board } from "../../client";
import { t } from "../messages";

function explain({ kind, row, column, detail }: Board["faults"][number]): string {
  const text = t.named(`fault.${FaultKind[kind]}`, { detail, count: detail });
  return row < 0 ? text : t("fault.at", { row: row + 1, column: column + 1, text });
}

function describe({ routes, entrances }: Board): string {
  if (routes.length === 1) return t("editor.sound", { count: routes[0]?.points.length ?? 0 });
  return t("editor.soundRoads", { entrances: entrances.length, routes: routes.length });
}

/** The faults and warnings of the editor's map, or of a file that it could not open. */
export function Problems({ board }: { board: Board }): JSX.Element {
  const { faults, warnings } = board;
  return (
    <ul
      class={faults.length > 0 ? "faults small" : "faults small none"}
      aria-label={t("editor.problems")}
      aria-live="polite"
    >
      {faults.slice(0, 3).map((fault) => (
        <li key={explain(fault)}>{explain(fault)}</li>
      ))}
      {faults.length === 0 && <li>{describe(board)}</li>}
      {warnings.slice(0, 2).map((warning) => (
        <li key={explain(warning)} class="warning">
          {explain(warning)}
        </li>
      ))}
    </ul>
  );
}
