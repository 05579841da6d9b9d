import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../messages";
import type { Account } from "./owner-api";
import { sizeOf } from "./size";

const mostShown = 30;

/** Names are not unique, so each has its number. */
export const titleOf = ({ name, id }: Account): string => t("owner.profile", { name, id });

export function AccountList({
  accounts,
  onChoose,
}: {
  accounts: Account[];
  onChoose(account: Account): void;
}): JSX.Element {
  const [typed, setTyped] = useState("");
  const wanted = typed.trim().toLocaleLowerCase();
  const shown = accounts
    .filter((one) => titleOf(one).toLocaleLowerCase().includes(wanted))
    .slice(0, mostShown);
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
                {t("owner.keeps", { count: account.documents, size: sizeOf(account.bytes) })}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
