import type { JSX } from "preact";
import { Action } from "#generated/voxel_generated";
import { Icon, IconButton } from "#web/ui/icon";
import { t } from "../messages";
import { BattleNote } from "./battle";
import type { HudProps } from "./panel";

/** A watcher's whole HUD. */
export function WatcherHud(props: HudProps): JSX.Element {
  const { presenter, hud } = props;
  const followed = hud.people.find((person) => person.followed);
  return (
    <div class="overlay">
      <div class="top-notes">
        <BattleNote {...props} />
      </div>
      <div class="watching">
        <Icon name="eye" />
        <p>{followed ? t("watching", { name: followed.name }) : t("watching.nobody")}</p>
        {hud.people.length > 1 && (
          <IconButton
            icon="next"
            label={t("watching.next")}
            onClick={() => presenter.client.act(Action.FollowNext)}
          />
        )}
      </div>
    </div>
  );
}
