import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, isRefusal, profile, signIn } from "../../api/api";
import { links } from "../../api/router";
import { t } from "../../text/messages";
import { useFetched } from "../../ui/hooks";
import { Loading, Notice } from "../../ui/notice";
import { messageOf } from "../../ui/toasts";
import { Introduction } from "./introduction";

const askAgainMs = 2000;

function Refused({ refusal }: { refusal: unknown }): JSX.Element {
  if (isRefusal(refusal, "waiting_for_leader"))
    return <Notice title={t("join.waiting")} text={messageOf(refusal)} />;
  const text = isRefusal(refusal, "no_room") ? t("join.wrong") : messageOf(refusal);
  return <Notice title={t("join.refused")} text={text} />;
}

function Knock({ digits, link }: { digits: string; link(code: string): string }): JSX.Element {
  const [refusal, setRefusal] = useState<unknown>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    const refused = (error: unknown): void => {
      setRefusal(error);
      if (wanted && isRefusal(error, "waiting_for_leader")) timer = setTimeout(ask, askAgainMs);
    };
    const ask = (): void =>
      void api.join(digits).then(({ code }) => wanted && location.replace(link(code)), refused);
    ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, []);
  if (refusal === undefined) return <Loading label={t("connecting")} share={0.05} />;
  return <Refused refusal={refusal} />;
}

/** Turns a short code into a room's link. The name comes first, since the leader may be asked about it. */
export function JoinScreen({ digits }: { digits: string }): JSX.Element {
  const signedIn = useFetched(() =>
    signIn().then(
      () => ({ refusal: undefined }),
      (refusal: unknown) => ({ refusal }),
    ),
  );
  const [asDisplay, setAsDisplay] = useState(false);
  if (!signedIn) return <Loading label={t("loading")} share={0.05} />;
  if (signedIn.refusal) return <Refused refusal={signedIn.refusal} />;
  if (!asDisplay && !profile.value?.introduced)
    return <Introduction room={digits} onDone={() => {}} onDisplay={() => setAsDisplay(true)} />;
  return <Knock digits={digits} link={asDisplay ? links.display : links.room} />;
}
