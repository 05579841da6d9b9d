import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { otherProfiles, profile, signIn, switchProfile } from "../api";
import { t } from "../messages";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { toast, toastError } from "../ui/toasts";
import { type ClaimState, recovery } from "./recovery";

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

/** The owner is asked for as long as this is rendered. */
function Waiting({ name, onApproved }: { name: string; onApproved(): void }): JSX.Element {
  const [state, setState] = useState<ClaimState>("waiting");
  useEffect(() => {
    const from = profile.peek()?.id ?? 0;
    const ask = (): void => void recovery.claim(name, from).then(setState, toastError);
    ask();
    const timer = setInterval(ask, askAgainMs);
    return () => {
      clearInterval(timer);
      recovery.withdraw().catch(() => {});
    };
  }, []);
  useEffect(() => {
    if (state === "approved") onApproved();
  }, [state]);
  return (
    <p class="waiting" role="status">
      {t(state === "declined" ? "before.declined" : "before.waiting")}
    </p>
  );
}

export function PlayedBefore({ onClose }: { onClose(): void }): JSX.Element {
  const [claimed, setClaimed] = useState<string>();
  const welcomeBack = (step: Promise<unknown>): void =>
    void step.then(signIn).then(() => {
      toast(t("before.welcome", { name: profile.peek()?.name ?? "" }));
      onClose();
    }, toastError);
  return (
    <Dialog title={t("before")} onClose={onClose}>
      <p class="soft">{t("before.text")}</p>
      {claimed === undefined ? (
        <Field label={t("before.name")} action={t("before.ask")} onSubmit={setClaimed} />
      ) : (
        <Waiting name={claimed} onApproved={() => welcomeBack(Promise.resolve())} />
      )}
      <Field
        label={t("before.code")}
        action={t("before.useCode")}
        onSubmit={(code) => welcomeBack(recovery.useCode(code))}
      />
      {otherProfiles.value.length > 0 && <p class="soft small">{t("before.others")}</p>}
      {otherProfiles.value.map(({ id, name, token }) => (
        <button key={id} type="button" class="button" onClick={() => welcomeBack(switchProfile(token))}>
          <Icon name="person" />
          <bdi class="clipped">{t("before.switch", { name })}</bdi>
        </button>
      ))}
    </Dialog>
  );
}
