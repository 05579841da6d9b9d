import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { device } from "#shell/input/device";
import { KeyEditor } from "#shell/input/key-editor";
import { t as shell } from "#shell/messages";
import { swapSticks } from "#shell/stored";
import { toastError } from "#shell/ui/toasts";
import { Toggle } from "#shell/ui/toggle";
import { t } from "../messages";
import { furthestView, goFullScreen, keys, sensitivity, viewDistance } from "../preferences";

interface SliderProps {
  label: string;
  setting: Signal<number>;
  min: number;
  max: number;
  step: number;
}

function Slider({ label, setting, ...range }: SliderProps): JSX.Element {
  const change = (field: HTMLInputElement): void => {
    setting.value = field.valueAsNumber;
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input type="range" {...range} value={setting.value} onInput={(event) => change(event.currentTarget)} />
    </label>
  );
}

/** Cybrion's part of the shell's menu. */
export function Settings(): JSX.Element {
  const swap = (on: boolean): void => {
    swapSticks.value = on;
  };
  return (
    <>
      <div class="row">
        <Slider
          label={t("settings.distance", { count: Math.min(viewDistance.value, furthestView.value) })}
          setting={viewDistance}
          min={2}
          max={furthestView.value}
          step={1}
        />
        <Slider label={t("settings.sensitivity")} setting={sensitivity} min={0.2} max={3} step={0.1} />
      </div>
      {document.fullscreenEnabled && (
        <button type="button" class="button" onClick={() => goFullScreen().catch(toastError)}>
          {t("settings.fullScreen")}
        </button>
      )}
      {device.value === "touch" ? (
        <>
          <p class="soft small">{t("help.touch")}</p>
          <Toggle label={shell("menu.swapSticks")} on={swapSticks.value} onChange={swap} />
        </>
      ) : (
        <>
          <p class="soft small">{t("help.mouse")}</p>
          <KeyEditor bindings={keys} describe={(action) => t(`key.${action}`)} />
        </>
      )}
    </>
  );
}
