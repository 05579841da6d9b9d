import { useEffect, useState } from "preact/hooks";

/** Whole seconds, counted down from the milliseconds that the host last gave. Undefined if those are negative. */
export function useCountdown(ms: number): number | undefined {
  const [left, setLeft] = useState(ms);
  useEffect(() => {
    setLeft(ms);
    if (ms < 0) return;
    const end = performance.now() + ms;
    const timer = setInterval(() => setLeft(Math.max(0, end - performance.now())), 200);
    return () => clearInterval(timer);
  }, [ms]);
  return ms < 0 ? undefined : Math.ceil((left < 0 ? ms : left) / 1000);
}
