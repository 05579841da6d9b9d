import type { JSX } from "preact";
import { Action } from "#generated/voxel_generated";
import { Icon, IconButton } from "#web/ui/icon";
import { t } from "../messages";
import type { HudProps } from "./hud";

/** A watcher's whole HUD. */
export function WatcherHud({ presenter, hud }: Omit<HudProps, "world">): JSX.Element {
  const followed = hud.people.find((person) => person.followed);
  return (
    <div class="overlay">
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
