import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { documents } from "../../api/api";
import type { StoredPack } from "../../api/packs";
import { links } from "../../api/router";
import { wordsIn } from "../../text/pack-words";
import { ConfirmDelete } from "../../ui/confirm-delete";
import { Icon, IconButton, IconLink } from "../../ui/icon";
import { InviteButton } from "../../ui/invite";
import { toastError } from "../../ui/toasts";
import { t } from "./messages";

interface PackRowProps {
  pack: StoredPack;
  isChosen: boolean;
  /** False for one that a link has led to. */
  isOwn: boolean;
  onChoose(pack: StoredPack | undefined): void;
  onChange(): void;
}

const namesListed = 6;

function contentsOf({ facts: { adds } }: StoredPack): string {
  if (adds.length === 0) return t("retunes");
  const names = adds.slice(0, namesListed).map(({ name }) => wordsIn(name));
  return t("adds", { names: [...names, ...(adds.length > namesListed ? ["…"] : [])].join(", ") });
}

export function PackRow({ pack, isChosen, isOwn, onChoose, onChange }: PackRowProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const { id, name, game } = pack;
  const keep = (): void =>
    void documents.copy<StoredPack["facts"]>(id, name).then((copy) => {
      onChoose(copy);
      onChange();
    }, toastError);
  const onDeleted = (): void => {
    if (isChosen) onChoose(undefined);
    onChange();
  };
  return (
    <li class={isChosen ? "panel document chosen" : "panel document"}>
      <div class="document-text">
        <button type="button" aria-pressed={isChosen} onClick={() => onChoose(isChosen ? undefined : pack)}>
          {isChosen && <Icon name="check" />} <bdi>{name}</bdi>
        </button>
        <bdi class="soft small">{contentsOf(pack)}</bdi>
      </div>
      <div class="document-tools">
        <InviteButton fragment={links.pack(game, id)} />
        <IconLink icon="download" label={t("download", { name })} href={documents.downloadUrl(id)} download />
        {isOwn ? (
          <IconButton icon="bin" label={t("delete", { name })} onClick={() => setAsking(true)} />
        ) : (
          <IconButton icon="plus" label={t("keep")} onClick={keep} />
        )}
      </div>
      {isAsking && (
        <ConfirmDelete
          document={id}
          title={t("deleteAsk")}
          text={t("deleteText", { name })}
          onDeleted={onDeleted}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}
