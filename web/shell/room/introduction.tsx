import type { JSX } from "preact";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Notice } from "../../ui/notice";
import { IdentityForm } from "../profile/identity-form";

/** A newcomer picks a name and an avatar on the way into a room. */
export function Introduction({ onDone, onDisplay }: { onDone(): void; onDisplay(): void }): JSX.Element {
  return (
    <Notice title={t("join.who")}>
      <IdentityForm action={t("join")} onSaved={onDone} />
      <Button icon="screen" onClick={onDisplay}>
        {t("join.asDisplay")}
      </Button>
    </Notice>
  );
}
