import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Action, Role } from "#generated/voxel_generated";
import { Button } from "#web/ui/button";
import { Dialog } from "#web/ui/dialog";
import { Icon, IconButton } from "#web/ui/icon";
import { Toggle } from "#web/ui/toggle";
import { t } from "../messages";
import type { Plot } from "../reports";
import { type HudProps, Panel, RemoveRecord } from "./panel";

function Invitations({
  presenter,
  hud,
  plot,
  onClose,
}: HudProps & { plot: Plot; onClose(): void }): JSX.Element {
  const others = presenter.reports.directory.value?.players.filter(({ id }) => id !== hud.id) ?? [];
  return (
    <Dialog title={t("plots.invite")} onClose={onClose}>
      {others.length === 0 && <p class="soft small">{t("friends.none")}</p>}
      {others.map(({ id, name }) => (
        <Toggle
          key={id}
          label={name}
          on={plot.invited.includes(id)}
          onChange={(on) => presenter.controls.act(Action.InviteToPlot, plot.id, id, Number(on))}
        />
      ))}
    </Dialog>
  );
}

function PlotRow(props: HudProps & { plot: Plot }): JSX.Element {
  const { presenter, hud, plot } = props;
  const { controls, reports } = presenter;
  const [inviting, setInviting] = useState(false);
  const { min, max } = plot.area;
  const isOwn = plot.holder === hud.id;
  return (
    <li class="entry">
      <span class="entry-text">
        <bdi class="clipped">{reports.nameOf(plot.holder)}</bdi>
        <span class="soft small">{t("plots.size", { x: max.x - min.x, z: max.z - min.z })}</span>
      </span>
      <Button onClick={() => controls.actAndClose(Action.TeleportToGround, min.x - 1, 0, min.z - 1)}>
        {t("friends.join")}
      </Button>
      {isOwn && <IconButton icon="people" label={t("plots.invite")} onClick={() => setInviting(true)} />}
      {(isOwn || hud.role >= Role.Moderator) && (
        <RemoveRecord
          controls={controls}
          id={plot.id}
          question={t("plots.release")}
          text={t("plots.releaseText")}
        />
      )}
      {inviting && <Invitations {...props} onClose={() => setInviting(false)} />}
    </li>
  );
}

export function PlotsPanel(props: HudProps): JSX.Element {
  const { presenter, hud } = props;
  const { plots = [], plotsEach = 0, plotSide = 0 } = presenter.reports.directory.value ?? {};
  return (
    <Panel controls={presenter.controls} name="plots">
      <p class="soft small">{t("plots.text", { each: plotsEach, side: plotSide })}</p>
      <Button
        look="primary"
        icon="flag"
        disabled={hud.corners < 2 || hud.role === Role.Visitor}
        onClick={() => presenter.controls.act(Action.ClaimPlot)}
      >
        {t("plots.claim")}
      </Button>
      <ul class="entries">
        {plots.map((plot) => (
          <PlotRow key={plot.id} {...props} plot={plot} />
        ))}
      </ul>
    </Panel>
  );
}

/** Names the plot that the player is in. */
export function PlotNote({ presenter: { reports, plot }, hud }: HudProps): JSX.Element | null {
  if (!plot.value) return null;
  const { holder, invited } = plot.value;
  return (
    <p class="standing">
      <Icon name={holder === hud.id || invited.includes(hud.id) ? "flag" : "lock"} />{" "}
      {holder === hud.id ? t("plots.own") : t("plots.of", { name: reports.nameOf(holder) })}
    </p>
  );
}
