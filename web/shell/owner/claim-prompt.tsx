import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isRefusal } from "../../api/api";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { useFetched } from "../../ui/hooks";
import { toastError } from "../../ui/toasts";
import { AccountList, titleOf, usageOf } from "./account-list";
import { type Account, type Claim, ownerApi } from "./owner-api";

const refreshMs = 3000;

function ChooseAnother({
  claim,
  onChoose,
  onClose,
}: {
  claim: Claim;
  onChoose(id: number): void;
  onClose(): void;
}): JSX.Element {
  const accounts = useFetched(ownerApi.accounts) ?? [];
  const [chosen, setChosen] = useState<Account>();
  return (
    <Dialog title={t("claim.who", { name: claim.name })} onClose={onClose}>
      <AccountList accounts={accounts.filter(({ id }) => id !== claim.id)} onChoose={setChosen} />
      {chosen && (
        <Confirm
          title={t("claim.who", { name: claim.name })}
          text={t("claim.text")}
          action={t("claim.approve", { name: titleOf(chosen) })}
          onConfirm={() => onChoose(chosen.id)}
          onClose={() => setChosen(undefined)}
        />
      )}
    </Dialog>
  );
}

/** Shows the owner, on whatever screen they have open, a visitor who asks for an earlier profile. */
export function ClaimPrompt(): JSX.Element | null {
  const [claims, setClaims] = useState<Claim[]>([]);
  const [choosing, setChoosing] = useState(false);
  useEffect(() => {
    const timer = setInterval(() => {
      ownerApi.claims().then(setClaims, (error) => isRefusal(error, "not_owner") && clearInterval(timer));
    }, refreshMs);
    return () => clearInterval(timer);
  }, []);

  const [claim] = claims;
  if (!claim) return null;
  const settle = (answer: Promise<unknown>): void => {
    setChoosing(false);
    setClaims(claims.slice(1));
    answer.catch(toastError);
  };
  const approve = (id: number): void => settle(ownerApi.approve(claim.id, id));
  return (
    <section class="panel stack claim" aria-label={t("before")} aria-live="polite">
      <strong>
        {t(claim.earlier_name === "" ? "claim.unnamed" : "claim.named", {
          name: claim.name,
          earlier: claim.earlier_name,
        })}
      </strong>
      <p class="soft small">{t("claim.text")}</p>
      {claim.candidates.map((account) => (
        <Button key={account.id} look="primary" onClick={() => approve(account.id)}>
          <bdi class="clipped">{t("claim.approve", { name: titleOf(account) })}</bdi>
          <span class="small">{usageOf(account)}</span>
        </Button>
      ))}
      <div class="choices">
        <Button onClick={() => setChoosing(true)}>{t("claim.choose")}</Button>
        <Button onClick={() => settle(ownerApi.decline(claim.id))}>{t("claim.decline")}</Button>
      </div>
      {choosing && <ChooseAnother claim={claim} onChoose={approve} onClose={() => setChoosing(false)} />}
    </section>
  );
}
