import type { JSX } from "preact";
import { t } from "../../text/messages";
import type { NodeStatus } from "./owner-api";

export function Nodes({ nodes }: { nodes: NodeStatus[] }): JSX.Element {
  return (
    <section class="stack" aria-label={t("owner.nodes")}>
      <h2>{t("owner.nodes")}</h2>
      <ul class="documents">
        {[...nodes]
          .sort((a, b) => a.address.localeCompare(b.address))
          .map(({ id, address, draining, responsive, rooms, players, load }) => (
            <li key={id} class="panel owner-text">
              <h3>{address}</h3>
              <span class="soft small">
                {t("owner.node", { rooms, players, load: Math.round(100 * load) })}
              </span>
              {(draining || !responsive) && (
                <strong class="warning">{t(responsive ? "owner.draining" : "owner.silent")}</strong>
              )}
            </li>
          ))}
      </ul>
    </section>
  );
}
