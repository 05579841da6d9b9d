import { formatNumber } from "../../text/catalogue";

const units = ["kilobyte", "megabyte", "gigabyte", "terabyte"];

export function sizeOf(bytes: number): string {
  const step = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1024, bytes)) / 10) - 1);
  const amount = bytes / 1024 ** (step + 1);
  return formatNumber(amount, {
    style: "unit",
    unit: units[step],
    maximumFractionDigits: amount < 10 ? 1 : 0,
  });
}
