import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { t } from "../messages";
import { links } from "../router";
import { token } from "../stored";
import { Dialog } from "./dialog";
import { pageAddress, ShownLink } from "./shown-link";
import { toastError } from "./toasts";

export function CarryDialog({ onClose }: { onClose(): void }): JSX.Element {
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
      <ShownLink link={base + links.profile(token.value)} scannable={!local} />
    </Dialog>
  );
}
