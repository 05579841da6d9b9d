import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../text/messages";
import type { Account } from "./owner-api";
import { sizeOf } from "./size";

const maxShown = 30;

/** Names are not unique, so each has its number. */
export const titleOf = ({ name, id }: Account): string => t("owner.profile", { name, id });

export const usageOf = ({ documents, bytes }: Account): string =>
  t("owner.keeps", { count: documents, size: sizeOf(bytes) });

export function AccountList({
  accounts,
  marked,
  onChoose,
}: {
  accounts: Account[];
  /** One to put first, with a label. */
  marked?: { id: number | null; label: string };
  onChoose(account: Account): void;
}): JSX.Element {
  const [typed, setTyped] = useState("");
  const wanted = typed.trim().toLocaleLowerCase();
  const shown = accounts
    .filter((one) => titleOf(one).toLocaleLowerCase().includes(wanted))
    .sort((a, b) => Number(b.id === marked?.id) - Number(a.id === marked?.id))
    .slice(0, maxShown);
  return (
    <>
      <input
        aria-label={t("owner.find")}
        placeholder={t("owner.find")}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <ul class="owner-accounts">
        {shown.map((account) => (
          <li key={account.id}>
            <button type="button" class="panel owner-text" onClick={() => onChoose(account)}>
              <bdi class="clipped">{titleOf(account)}</bdi>
              <span class="soft small">
                {usageOf(account)}
                {account.id === marked?.id && <strong> · {marked.label}</strong>}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
