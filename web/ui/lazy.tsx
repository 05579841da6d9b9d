import type { FunctionComponent } from "preact";
import { t } from "../text/messages";
import { useFetched } from "./hooks";
import { Loading } from "./notice";

/** A screen whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  return (props) => {
    const loaded = useFetched(async () => ({ View: await load() }));
    return loaded ? <loaded.View {...props} /> : <Loading label={t("loading")} share={0.05} />;
  };
}
