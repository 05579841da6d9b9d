import { useEffect, useState } from "preact/hooks";
import { toastError } from "./toasts";

/** Undefined until it has arrived. A failure is shown as a toast. */
export function useFetched<T>(fetch: () => Promise<T>, inputs: unknown[] = []): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => void fetch().then(setValue, toastError), inputs);
  return value;
}

/** Calls `refresh` now and then every `ms`, for as long as the component is rendered. */
export function usePolling(refresh: () => void, ms: number): void {
  useEffect(() => {
    refresh();
    const timer = setInterval(refresh, ms);
    return () => clearInterval(timer);
  }, []);
}
