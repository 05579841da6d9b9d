import games from "parlor:games";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../../api/api";
import { links } from "../../api/router";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { toastError } from "../../ui/toasts";

const codeLength = 6;

export function PartyPanel(): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [typed, setTyped] = useState("");
  // A Chinese keyboard may type full-width digits.
  const digits = typed.normalize("NFKC").replace(/\D/g, "");
  const start = async (): Promise<void> => {
    setBusy(true);
    try {
      const { code } = await api.makeRoom(games[0]?.id ?? "", { start: false, party: true });
      location.hash = links.room(code);
    } catch (error) {
      toastError(error);
      setBusy(false);
    }
  };
  const join = (event: Event): void => {
    event.preventDefault();
    location.hash = links.join(digits);
  };
  return (
    <section class="party-panel">
      <Button icon="people" look="primary large" disabled={busy} onClick={start}>
        {t("home.party")}
      </Button>
      <form class="row" onSubmit={join}>
        <input
          aria-label={t("home.code")}
          placeholder={t("home.code")}
          inputMode="numeric"
          autocomplete="off"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="button" disabled={digits.length !== codeLength}>
          {t("join")}
        </button>
      </form>
      <a class="button" href={links.evenings}>
        {t("home.evenings")}
      </a>
    </section>
  );
}
