import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/api";
import { links } from "../../api/router";
import { token } from "../../base/stored";
import { t } from "../../text/messages";
import { Dialog } from "../../ui/dialog";
import { pageAddress, ShareLink } from "../../ui/share-link";
import { toastError } from "../../ui/toasts";

export function TransferDialog({ onClose }: { onClose(): void }): JSX.Element {
  const [{ base, local }, setAddress] = useState(pageAddress);
  useEffect(() => {
    if (local)
      api
        .host()
        .then(({ shared_url }) => shared_url && setAddress({ base: shared_url, local: false }), toastError);
  }, []);
  return (
    <Dialog title={t("carry.title")} onClose={onClose}>
      <p class="soft">{t("carry.text")}</p>
      <ShareLink link={base + links.profile(token.value)} scannable={!local} />
    </Dialog>
  );
}
