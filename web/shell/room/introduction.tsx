import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../text/messages";
import { Avatar } from "../../ui/avatar";
import { Button } from "../../ui/button";
import { Notice } from "../../ui/notice";
import { toastError } from "../../ui/toasts";
import { IdentityForm } from "../profile/identity-form";
import { resume, Waiting } from "../profile/played-before";
import { type Regular, recovery } from "../profile/recovery";

interface IntroductionProps {
  /** With the room's code or short code, a friend whose browser does not know this address can pick their earlier profile. */
  room?: string;
  onDone(): void;
  onDisplay(): void;
}

/** A newcomer picks a name and an avatar on the way into a room. */
export function Introduction({ room, onDone, onDisplay }: IntroductionProps): JSX.Element {
  const [regulars, setRegulars] = useState<Regular[]>([]);
  const [claimed, setClaimed] = useState<string>();
  useEffect(() => {
    if (room) recovery.regulars(room).then(setRegulars, () => {});
  }, [room]);
  if (claimed !== undefined)
    return (
      <Notice title={t("before.switch", { name: claimed })} final>
        <Waiting name={claimed} merge onApproved={(answer) => resume(answer).then(onDone, toastError)} />
        <Button onClick={() => setClaimed(undefined)}>{t("cancel")}</Button>
      </Notice>
    );
  return (
    <Notice title={t("join.who")}>
      {regulars.length > 0 && (
        <section class="stack" aria-label={t("join.regular")}>
          <p class="soft">{t("join.regular")}</p>
          <div class="choices regulars">
            {regulars.map(({ name, avatar }) => (
              <Button key={`${avatar} ${name}`} onClick={() => setClaimed(name)}>
                <Avatar of={avatar} />
                <bdi class="clipped">{name}</bdi>
              </Button>
            ))}
          </div>
          <p class="soft">{t("join.new")}</p>
        </section>
      )}
      <IdentityForm action={t("join")} onSaved={onDone} />
      <Button icon="screen" onClick={onDisplay}>
        {t("join.asDisplay")}
      </Button>
    </Notice>
  );
}
