import type { JSX } from "preact";
import { OrderKind } from "#generated/calabash_generated";
import { KeyBadge } from "#web/engine/input/key-badge";
import { Icon } from "#web/ui/icon";
import type { Controls } from "../controls";
import { labelOf, orderKeys } from "../keys";
import { t } from "../messages";
import { pressed } from "./pressed";
import type { HudState } from "./state";

const icons = { gather: "people", hold: "hand", attack: "flag" };

/** For the units that nobody steers. */
export function Orders({ hud, controls }: { hud: HudState; controls: Controls }): JSX.Element | null {
  if (hud.people.filter(({ side }) => side === hud.side).length >= hud.roster.squad(hud.side).length)
    return null;
  const chosen = controls.isPlacingOrder.value ? OrderKind.Attack : hud.order.kind;
  return (
    <div class="orders">
      {orderKeys.map((action, place) => {
        const key = labelOf(action);
        return (
          <button
            key={action}
            type="button"
            aria-label={t(`key.${action}`)}
            title={t(`key.${action}`)}
            aria-pressed={chosen === place + 1}
            {...pressed(() => controls.order(place + 1))}
          >
            <Icon name={icons[action]} />
            <span>{t(`key.${action}`)}</span>
            {key && <KeyBadge label={key} />}
          </button>
        );
      })}
    </div>
  );
}
