import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, hostInfo } from "../../api/api";
import { route } from "../../api/router";
import { t } from "../../text/messages";
import { Button } from "../../ui/button";
import { ShareLink } from "../../ui/share-link";

const refreshMs = 3000;

/** Tells the owner, on whatever screen they have open, when a restarted tunnel has a new address. */
export function LinkWatch(): JSX.Element | null {
  const url = hostInfo.value?.anywhere_url;
  const openings = hostInfo.value?.anywhere_openings;
  const [known, setKnown] = useState<{ url: string; openings?: number }>();
  useEffect(() => {
    if (url && known?.openings !== openings) setKnown({ url, openings });
  }, [url]);
  useEffect(() => {
    if (!known) return;
    const timer = setInterval(() => api.host().catch(() => {}), refreshMs);
    return () => clearInterval(timer);
  }, [known]);

  if (!url || !known || known.openings !== openings || known.url === url) return null;
  return (
    <section class="panel stack claim" aria-label={t("invite.changed")} aria-live="polite">
      <strong>{t("invite.changed")}</strong>
      <p class="soft small">{t("invite.changedText")}</p>
      <ShareLink link={url + (route.value[0] === "room" ? location.hash : "")} scannable={false} />
      <Button onClick={() => setKnown({ url, openings })}>{t("close")}</Button>
    </section>
  );
}
