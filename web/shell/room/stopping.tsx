import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clock } from "../../base/clock";
import { t } from "../../text/messages";

/** Counts down from what the host last said. */
export function Stopping({ seconds }: { seconds: number }): JSX.Element {
  const [left, setLeft] = useState(seconds);
  useEffect(() => {
    const end = performance.now() + 1000 * seconds;
    const timer = setInterval(() => setLeft(Math.max(0, Math.ceil((end - performance.now()) / 1000))), 250);
    return () => clearInterval(timer);
  }, [seconds]);
  return (
    <p class="reconnecting stopping" role="timer">
      {t("stopping", { time: clock(left) })}
    </p>
  );
}
