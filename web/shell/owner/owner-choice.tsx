import type { JSX } from "preact";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { useFetched } from "../../ui/hooks";
import { Notice } from "../../ui/notice";
import { toastError } from "../../ui/toasts";
import { AccountList } from "./account-list";
import { ownerApi } from "./owner-api";

/** Asks which profile is the owner's, in a data folder from a release that did not record it. */
export function OwnerChoice({ current, onAnswered }: { current: number; onAnswered(): void }): JSX.Element {
  const accounts = useFetched(ownerApi.accounts) ?? [];
  const choose = (id: number | null): void => void ownerApi.setOwnProfile(id).then(onAnswered, toastError);
  return (
    <Notice title={t("owner.which")} text={t("owner.whichText")} final>
      <AccountList
        accounts={accounts}
        marked={{ id: current, label: t("owner.thisBrowser") }}
        onChoose={({ id }) => choose(id)}
      />
      <Button onClick={() => choose(null)}>{t("owner.newProfile")}</Button>
    </Notice>
  );
}
