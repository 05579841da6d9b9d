import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api, switchProfile } from "../../api/api";
import { offeredToken } from "../../api/router";
import { token } from "../../base/stored";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { Loading, Notice } from "../../ui/notice";
import { toastError } from "../../ui/toasts";

/** Anybody can send a profile link, so ask before replacing this browser's profile. */
export function ProfileOffer(): JSX.Element {
  const offered = offeredToken.peek();
  const [found, setFound] = useState<{ name: string } | Error>();
  useEffect(() => void api.profileOf(offered).then(setFound, setFound), []);
  const decline = (): void => {
    offeredToken.value = "";
  };
  const accept = (): void => void switchProfile(offered).then(decline, toastError);

  if (found === undefined) return <Loading label={t("loading")} share={0.5} />;
  if (found instanceof Error) {
    const unknown = found instanceof ApiError && found.reason === "unknown_profile";
    return (
      <Notice
        title={t("carry.failed")}
        text={unknown ? t("carry.unknown") : found.message}
        onLeave={decline}
      />
    );
  }
  const replaces = token.value !== "" && token.value !== offered;
  return (
    <Notice
      title={t("carry.offer", { name: found.name })}
      text={t(replaces ? "carry.replaces" : "carry.offerText")}
      onLeave={decline}
    >
      <Button look="primary" onClick={accept}>
        {t("carry.accept")}
      </Button>
    </Notice>
  );
}
