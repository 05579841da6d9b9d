import games from "parlor:games";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, hostInfo } from "../../api/api";
import { quickPlay } from "../../api/quick-play";
import { links } from "../../api/router";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { toastError } from "../../ui/toasts";

const codeLength = 6;

export function JoinForm(): JSX.Element {
  const [typed, setTyped] = useState("");
  // A Chinese keyboard may type full-width digits.
  const digits = typed.normalize("NFKC").replace(/\D/g, "");
  const join = (event: Event): void => {
    event.preventDefault();
    location.hash = links.join(digits);
  };
  return (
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
  );
}

export function PartyPanel(): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [first] = games;
  const isPublic = hostInfo.value?.public === true;
  const enter = (going: Promise<void>): void => {
    setBusy(true);
    going.catch((error) => {
      toastError(error);
      setBusy(false);
    });
  };
  const startParty = async (): Promise<void> => {
    location.hash = links.room((await api.makeRoom(first?.id ?? "", { start: false, party: true })).code);
  };
  return (
    <section class="party-panel">
      {isPublic && first && (
        <Button
          icon="play"
          look="primary large wraps"
          disabled={busy}
          onClick={() => enter(quickPlay(first.id))}
        >
          {t("quick.of", { game: first.title })}
        </Button>
      )}
      <Button
        icon="people"
        look={isPublic ? "large" : "primary large"}
        disabled={busy}
        onClick={() => enter(startParty())}
      >
        {t("home.party")}
      </Button>
      <JoinForm />
      {isPublic && (
        <a class="button" href={links.leaderboards(first?.id ?? "")}>
          {t("leaderboards")}
        </a>
      )}
      <a class="button" href={links.evenings}>
        {t("home.evenings")}
      </a>
    </section>
  );
}
