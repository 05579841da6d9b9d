import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../text/messages";
import { Notice } from "../../ui/notice";
import { toastError } from "../../ui/toasts";
import { AccountList } from "./account-list";
import { type Account, ownerApi } from "./owner-api";

/** Asks which profile is the owner's, in a data folder from a release that did not record it. */
export function OwnerChoice({ current, onAnswered }: { current: number; onAnswered(): void }): JSX.Element {
  const [accounts, setAccounts] = useState<Account[]>([]);
  useEffect(() => void ownerApi.accounts().then(setAccounts, toastError), []);
  const choose = (id: number | null): void => void ownerApi.setOwnProfile(id).then(onAnswered, toastError);
  return (
    <Notice title={t("owner.which")} text={t("owner.whichText")} final>
      <AccountList
        accounts={accounts}
        marked={{ id: current, label: t("owner.thisBrowser") }}
        onChoose={({ id }) => choose(id)}
      />
      <button type="button" class="button" onClick={() => choose(null)}>
        {t("owner.newProfile")}
      </button>
    </Notice>
  );
}
