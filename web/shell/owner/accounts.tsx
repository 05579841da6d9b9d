import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { StoredDocument } from "../../api/api";
import { ownerLinkOpened } from "../../api/router";
import { findGame, nameIn } from "../../engine/game";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { ConfirmDelete } from "../../ui/confirm-delete";
import { Dialog } from "../../ui/dialog";
import { DocumentTime } from "../../ui/document-time";
import { useFetched } from "../../ui/hooks";
import { IconButton } from "../../ui/icon";
import { toastError } from "../../ui/toasts";
import { SanctionButton } from "../moderation/sanction-button";
import { AccountList, titleOf } from "./account-list";
import { type Account, ownerApi } from "./owner-api";
import { sizeOf } from "./size";

interface RowProps {
  kept: StoredDocument;
  others: Account[];
  onChange(): void;
}

/** Translates a document's kind, and the name of an automatic save, both of which the host gives in English. */
function describeDocument(kept: RowProps["kept"]): { kind: string; name: string } {
  const game = findGame(kept.game);
  if (!game) return { kind: kept.kind, name: kept.name || kept.kind };
  const kind = kept.kind === "replay" ? t("owner.replay") : nameIn(game, "kind", kept.kind);
  return { kind, name: nameIn(game, `kind.${kept.kind}`, kept.name) || kind };
}

function DocumentRow({ kept, others, onChange }: RowProps): JSX.Element {
  const [asking, setAsking] = useState<"give" | "delete">();
  const close = (): void => setAsking(undefined);
  const [receiver, setReceiver] = useState<Account>();
  const { kind, name } = describeDocument(kept);
  const give = ({ id }: Account): void => void ownerApi.reassign(kept.id, id).then(onChange, toastError);
  return (
    <li class="owner-row">
      <div class="owner-text">
        <bdi class="clipped">{name}</bdi>
        <span class="soft small">
          {findGame(kept.game)?.title} · {kind} · {sizeOf(kept.bytes)} · <DocumentTime of={kept} />
        </span>
      </div>
      <IconButton icon="people" label={t("owner.give", { name })} onClick={() => setAsking("give")} />
      <IconButton icon="bin" label={t("owner.delete", { name })} onClick={() => setAsking("delete")} />
      {asking === "give" && (
        <Dialog title={t("owner.giveTo", { name })} onClose={close}>
          <AccountList accounts={others} onChoose={setReceiver} />
          {receiver && (
            <Confirm
              title={t("owner.giveAsk", { name, receiver: titleOf(receiver) })}
              text={t("owner.giveText")}
              action={t("owner.giveNow")}
              onConfirm={() => give(receiver)}
              onClose={() => setReceiver(undefined)}
            />
          )}
        </Dialog>
      )}
      {asking === "delete" && (
        <ConfirmDelete
          document={kept.id}
          title={t("owner.deleteAsk", { name })}
          text={t("owner.deleteText")}
          onDeleted={onChange}
          onClose={close}
        />
      )}
    </li>
  );
}

interface AccountProps {
  account: Account;
  all: Account[];
  isOwners: boolean;
  onChange(): void;
  onClose(): void;
}

function AccountDialog({ account, all, isOwners, onChange, onClose }: AccountProps): JSX.Element {
  const kept = useFetched(() => ownerApi.documentsOf(account.id), [account]);
  const [deleting, setDeleting] = useState(false);
  const others = all.filter((other) => other !== account);
  const adopt = async (): Promise<void> => {
    await ownerApi.setOwnProfile(account.id);
    ownerLinkOpened.value = true;
    onChange();
  };
  return (
    <Dialog wide title={titleOf(account)} onClose={onClose}>
      {kept?.length === 0 && <p class="soft">{t("owner.nothingKept")}</p>}
      <ul class="stack">
        {kept?.map((one) => (
          <DocumentRow key={one.id} kept={one} others={others} onChange={onChange} />
        ))}
      </ul>
      {!isOwners && <Button onClick={() => adopt().catch(toastError)}>{t("owner.adopt")}</Button>}
      {!isOwners && <SanctionButton target={{ profile: account.id, name: account.name }} />}
      <Button look="danger" onClick={() => setDeleting(true)}>
        {t("owner.deleteProfile")}
      </Button>
      {deleting && (
        <Confirm
          title={t("owner.deleteAsk", { name: titleOf(account) })}
          text={t("owner.deleteProfileText")}
          action={t("delete")}
          onConfirm={() => ownerApi.deleteAccount(account.id).then(onChange, toastError)}
          onClose={() => setDeleting(false)}
        />
      )}
    </Dialog>
  );
}

/** The list is fetched again when `count` changes. */
export function Accounts({
  count,
  own,
  onChange,
}: {
  count: number;
  own: number | null;
  onChange(): void;
}): JSX.Element {
  const [all, setAll] = useState<Account[]>([]);
  const [openId, setOpenId] = useState<number>();
  const refresh = (): void => void ownerApi.accounts().then(setAll, toastError);
  useEffect(refresh, [count]);
  const open = all.find(({ id }) => id === openId);
  const changed = (): void => {
    refresh();
    onChange();
  };
  return (
    <section class="stack">
      <h2>{t("owner.profiles")}</h2>
      <AccountList
        accounts={all}
        marked={{ id: own, label: t("owner.yours") }}
        onChoose={({ id }) => setOpenId(id)}
      />
      {open && (
        <AccountDialog
          account={open}
          all={all}
          isOwners={open.id === own}
          onChange={changed}
          onClose={() => setOpenId(undefined)}
        />
      )}
    </section>
  );
}
