import type { JSX } from "preact";
import { device } from "#web/engine/input/device";
import { SwapSticks } from "#web/engine/input/help";
import { KeyEditor } from "#web/engine/input/key-editor";
import { isAccelerated } from "#web/engine/webgl";
import { Slider } from "#web/ui/slider";
import { toastError } from "#web/ui/toasts";
import { Toggle } from "#web/ui/toggle";
import { canLockPointer } from "../controls";
import { t } from "../messages";
import { furthestView, goFullScreen, keys, showsEffects, showsHorizon, viewDistance } from "../preferences";

/** Cybrion's part of the shell's menu. */
export function Settings(): JSX.Element {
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
      </div>
      <Toggle
        label={t("settings.horizon")}
        on={showsHorizon.value}
        onChange={(on) => (showsHorizon.value = on)}
      />
      {isAccelerated() && (
        <Toggle
          label={t("settings.effects")}
          on={showsEffects.value}
          onChange={(on) => (showsEffects.value = on)}
        />
      )}
      {document.fullscreenEnabled && (
        <button type="button" class="button" onClick={() => goFullScreen().catch(toastError)}>
          {t("settings.fullScreen")}
        </button>
      )}
      {device.value === "touch" ? (
        <>
          <p class="soft small">{t("lesson.place.touch")}</p>
          <SwapSticks />
        </>
      ) : (
        <>
          {!canLockPointer && <p class="soft small">{t("help.dragToLook")}</p>}
          <p class="soft small">{t("help.mouse")}</p>
          <KeyEditor bindings={keys} describe={(action) => t(`key.${action}`)} />
        </>
      )}
    </>
  );
}
