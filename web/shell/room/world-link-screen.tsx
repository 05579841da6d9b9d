import type { JSX } from "preact";
import { call, isRefusal, type RoomInfo, signIn } from "../../api/api";
import { t as shell } from "../../text/messages";
import { useFetched } from "../../ui/hooks";
import { Loading, Notice } from "../../ui/notice";
import { messageOf } from "../../ui/toasts";
import { t } from "../../ui/world-link/messages";
import { RoomScreen } from "./room-screen";

async function follow(link: string): Promise<{ code: string } | { refusal: unknown }> {
  try {
    await signIn();
    return await call<RoomInfo>("POST", `links/${encodeURIComponent(link)}`);
  } catch (refusal) {
    return { refusal };
  }
}

/** The room that a world's lasting link leads to. The address stays the link's, so that it can be bookmarked. */
export function WorldLinkScreen({ link }: { link: string }): JSX.Element {
  const found = useFetched(() => follow(link));
  if (!found) return <Loading label={shell("connecting")} share={0.05} />;
  if ("code" in found) return <RoomScreen code={found.code} asDisplay={false} />;
  return (
    <Notice
      title={t("refused")}
      text={isRefusal(found.refusal, "no_room") ? t("gone") : messageOf(found.refusal)}
    />
  );
}
