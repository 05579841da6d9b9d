import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toastError } from "../../ui/toasts";
import { showsDebugOverlay } from "./stats";

/** Downloads the overlay the first time that it is turned on. A replay is not `live`, and has no network rows. */
export function LazyDebugOverlay({ live }: { live: boolean }): JSX.Element | null {
  const [loaded, setLoaded] = useState<typeof import("./overlay")>();
  const on = showsDebugOverlay.value;
  useEffect(() => {
    if (on) import("./overlay").then(setLoaded, toastError);
  }, [on]);
  return on && loaded ? <loaded.DebugOverlay live={live} /> : null;
}
