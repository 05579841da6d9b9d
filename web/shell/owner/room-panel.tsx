import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { findGame } from "../../engine/game";
import { formatFixed } from "../../text/catalogue";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { Icon, IconButton } from "../../ui/icon";
import { toastError } from "../../ui/toasts";
import { SanctionButton } from "../moderation/sanction-button";
import { RemoveButton } from "../remove-button";
import { ownerApi, type RoomStatus } from "./owner-api";

interface RoomPanelProps {
  room: RoomStatus;
  /** The address of its node, if the host has several. */
  node: string | undefined;
  onChange(): void;
}

export function RoomPanel({ room, node, onChange }: RoomPanelProps): JSX.Element {
  const [closing, setClosing] = useState(false);
  const game = findGame(room.game);
  const title = t("owner.room", { game: game?.title ?? room.game, number: room.number });
  return (
    <li class="panel stack owner-room" style={{ "--accent": game?.accent }} aria-label={title}>
      <div class="owner-row">
        <img src={game?.cover} alt="" />
        <div class="owner-text">
          <h3>{title}</h3>
          <span class="soft small">
            {t(room.playing ? "home.playing" : "home.waiting")}
            {node && ` · ${node}`}
          </span>
          {room.cannot_save && <strong class="warning">{t("owner.cannotSave")}</strong>}
          {room.ticks > 0 && (
            <span class="soft small">
              {t("owner.ticks", { mean: formatFixed(room.tick_mean_ms, 2), late: room.tick_late_p99_ms })}
            </span>
          )}
        </div>
        <Button onClick={() => setClosing(true)}>{t("owner.close")}</Button>
      </div>
      <ul class="owner-members">
        {room.members.map(({ id, profile, name, address, connected, leads }) => (
          <li key={id}>
            {leads && <Icon name="crown" />}
            <bdi class="clipped">{name}</bdi>
            {!connected && <span class="chip">{t("lobby.away")}</span>}
            <SanctionButton target={{ profile, name, address }} Tool={IconButton} />
            <RemoveButton
              name={name}
              onConfirm={() => ownerApi.removeMember(room.code, id).then(onChange, toastError)}
            />
          </li>
        ))}
      </ul>
      {closing && (
        <Confirm
          title={t("owner.closeAsk", { room: title })}
          text={t("owner.closeText")}
          action={t("owner.close")}
          onConfirm={() => ownerApi.closeRoom(room.code).then(onChange, toastError)}
          onClose={() => setClosing(false)}
        />
      )}
    </li>
  );
}
