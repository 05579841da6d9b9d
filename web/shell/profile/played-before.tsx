import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { documents, isOwnersProfile, otherProfiles, profile, signIn, switchProfile } from "../../api/api";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { toast, toastError } from "../../ui/toasts";
import { type ClaimAnswer, type Recovered, recovery } from "./recovery";

const askAgainMs = 1500;

function Field({
  label,
  action,
  onSubmit,
}: {
  label: string;
  action: string;
  onSubmit(typed: string): void;
}): JSX.Element {
  const [typed, setTyped] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit(typed);
  };
  return (
    <form class="field-and-button" onSubmit={submit}>
      <label class="field">
        <span>{label}</span>
        <input
          value={typed}
          maxLength={40}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="button primary">
        {action}
      </button>
    </form>
  );
}

interface Claim {
  name: string;
  merge: boolean;
}

/** Polls for the owner's answer for as long as it is rendered. */
export function Waiting({
  name,
  merge,
  onApproved,
}: Claim & { onApproved(answer: Recovered): void }): JSX.Element {
  const [state, setState] = useState<ClaimAnswer["state"]>("waiting");
  useEffect(() => {
    const from = profile.peek()?.id ?? 0;
    const hear = (answer: ClaimAnswer): void => {
      setState(answer.state);
      if (answer.state !== "approved") return;
      clearInterval(timer);
      onApproved(answer);
    };
    const ask = (): void => void recovery.claim(name, from, merge).then(hear, toastError);
    const timer = setInterval(ask, askAgainMs);
    ask();
    return () => {
      clearInterval(timer);
      recovery.withdraw().catch(() => {});
    };
  }, []);
  return (
    <p class="waiting" role="status">
      {t(state === "declined" ? "before.declined" : "before.waiting")}
    </p>
  );
}

/** A merge cannot be undone, and this browser's profile may be somebody else's. */
function MergeQuestion({
  onAnswer,
  onClose,
}: {
  onAnswer(merge: boolean): void;
  onClose(): void;
}): JSX.Element {
  const name = profile.value?.name ?? "";
  const answer = (merge: boolean): void => {
    onClose();
    onAnswer(merge);
  };
  return (
    <Dialog title={t("merge.ask", { name })} onClose={onClose}>
      <p class="soft">{t("merge.text", { name })}</p>
      <Button look="primary" onClick={() => answer(true)}>
        {t("merge.yes")}
      </Button>
      <Button onClick={() => answer(false)}>{t("merge.no")}</Button>
    </Dialog>
  );
}

/** Goes on as the earlier profile. */
export async function resume({ token }: Recovered): Promise<void> {
  await (token ? switchProfile(token) : signIn());
  toast(t("before.welcome", { name: profile.peek()?.name ?? "" }));
}

export function PlayedBefore({ onClose }: { onClose(): void }): JSX.Element {
  const [claim, setClaim] = useState<Claim>();
  const [question, setQuestion] = useState<{ onAnswer(merge: boolean): void }>();
  const decideOnMerge = (onAnswer: (merge: boolean) => void): void =>
    void documents.list("").then((held) => {
      const hasNothing = held.length === 0 && Object.keys(profile.peek()?.tallies ?? {}).length === 0;
      if (isOwnersProfile.peek() || hasNothing) onAnswer(!isOwnersProfile.peek());
      else setQuestion({ onAnswer });
    }, toastError);
  const welcomeBack = (answer: Recovered): void => void resume(answer).then(onClose, toastError);
  const askOwner = (name: string): void => decideOnMerge((merge) => setClaim({ name, merge }));
  const tryCode = (code: string): void =>
    decideOnMerge((merge) => recovery.useCode(code, merge).then(welcomeBack, toastError));
  return (
    <Dialog title={t("before")} onClose={onClose}>
      <p class="soft">{t("before.text")}</p>
      {claim ? (
        <Waiting {...claim} onApproved={welcomeBack} />
      ) : (
        <Field label={t("before.name")} action={t("before.ask")} onSubmit={askOwner} />
      )}
      <Field label={t("before.code")} action={t("before.useCode")} onSubmit={tryCode} />
      {otherProfiles.value.length > 0 && <p class="soft small">{t("before.others")}</p>}
      {otherProfiles.value.map((other) => (
        <Button icon="person" key={other.id} onClick={() => welcomeBack(other)}>
          <bdi class="clipped">{t("before.switch", { name: other.name })}</bdi>
        </Button>
      ))}
      {question && <MergeQuestion {...question} onClose={() => setQuestion(undefined)} />}
    </Dialog>
  );
}
