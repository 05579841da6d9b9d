// The debug overlay. It samples the running totals in stats.ts, and shows their rates over the last second.

import "./overlay.css";
import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatFixed } from "../../text/catalogue";
import { t as shell } from "../../text/messages";
import type { PredictionErrors } from "../frame-loop";
import { quality } from "../quality";
import { t } from "./messages";
import { debugStats } from "./stats";

const sampleEveryMs = 250;
const samplesKept = 5;

type Sample = typeof debugStats & { at: number; errors: PredictionErrors | undefined };
type Row = [label: string, value: string];

const takeSample = (): Sample => ({
  ...debugStats,
  at: performance.now(),
  errors: debugStats.presenter?.client.predictionErrors?.(),
});

const ratio = (amount: number, count: number): number => (count > 0 ? amount / count : 0);
const ms = (value: number, digits: number): string => t("ms", { value: formatFixed(value, digits) });

function frameRows(from: Sample, to: Sample): Row[] {
  const frames = to.frames - from.frames;
  return [
    [t("frames"), formatFixed(ratio(1000 * frames, to.at - from.at), 0)],
    [shell("settings.quality"), shell(`settings.quality.${quality.peek()}`)],
    [t("script"), ms(ratio(to.scriptMs - from.scriptMs, frames), 1)],
  ];
}

function networkRows(from: Sample, to: Sample): Row[] {
  const rate = (bytes: number): string =>
    t("bytes", { value: formatFixed(ratio(1000 * bytes, to.at - from.at), 0) });
  return [
    [t("roundTrip"), ms(to.roundTripMs, 1)],
    [t("received"), rate(to.bytesIn - from.bytesIn)],
    [t("sent"), rate(to.bytesOut - from.bytesOut)],
    [t("tick"), ms(to.tickMs, 2)],
  ];
}

/** The error is the mean distance of the recent corrections. A reconnection resets the totals. */
function predictionRows({ errors: from }: Sample, { errors: to }: Sample): Row[] {
  if (!from || !to) return [];
  const error = ratio(Math.max(0, to.distance - from.distance), to.count - from.count);
  return [
    [t("error"), t(to.unit, { value: formatFixed(error, 1) })],
    [t("corrections"), String(to.count)],
  ];
}

export function DebugOverlay({ live }: { live: boolean }): JSX.Element {
  const [samples, setSamples] = useState(() => [takeSample()]);
  useEffect(() => {
    const sample = (): void => setSamples((old) => [...old, takeSample()].slice(-samplesKept));
    const timer = setInterval(sample, sampleEveryMs);
    return () => clearInterval(timer);
  }, []);
  const [from, to] = [samples[0], samples.at(-1)] as [Sample, Sample];
  const rows = [frameRows, ...(live ? [networkRows, predictionRows] : [])].flatMap((of) => of(from, to));
  const lines = to.presenter?.debugLines?.();
  return (
    <aside class="debug-overlay" aria-label={t("title")}>
      <dl>
        {rows.map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
      {lines && <p>{lines.join("\n")}</p>}
    </aside>
  );
}
