// The one settings screen. It opens from the top bar, and from any game's menu.

import games from "parlor:games";
import type { Signal } from "@preact/signals";
import type { FunctionComponent, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, profile } from "../../api/api";
import {
  colourBlind,
  interfaceSize,
  largestSize,
  musicVolume,
  qualitySetting,
  reducedMotion,
  reducedMotionSetting,
  sensitivity,
  voiceVolume,
} from "../../base/preferences";
import { volume } from "../../base/stored";
import { findGame } from "../../engine/game";
import { formatNumber } from "../../text/catalogue";
import { chooseLanguage, type Language, languageNames, offerChineseFont, spoken } from "../../text/language";
import { t } from "../../text/messages";
import { Dialog } from "../../ui/dialog";
import { SegmentedControl } from "../../ui/segmented-control";
import { Slider } from "../../ui/slider";
import { toastError } from "../../ui/toasts";
import { Toggle } from "../../ui/toggle";

function setter<Value>(setting: Signal<Value>): (value: Value) => void {
  return (value) => {
    setting.value = value;
  };
}

function NameField(): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const save = (): void => {
    if (typed !== undefined) api.introduce(typed).then(() => setTyped(undefined), toastError);
  };
  return (
    <label class="field">
      <span>{t("profile.title")}</span>
      <input
        value={typed ?? profile.value?.name ?? ""}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={save}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && save()}
      />
    </label>
  );
}

/** A game's code is fetched only once it is chosen here. */
function GameControls({ initial }: { initial: string }): JSX.Element {
  const [id, choose] = useState(initial);
  const [loaded, setLoaded] = useState<{ id: string; Controls: FunctionComponent }>();
  useEffect(() => {
    findGame(id)
      ?.load(() => {})
      .then(({ Controls }) => setLoaded({ id, Controls }), toastError);
  }, [id]);
  return (
    <section class="stack settings-controls">
      <SegmentedControl
        label={t("menu.controls")}
        choices={games.map((game) => game.id)}
        chosen={id}
        nameOf={(one) => findGame(one)?.title ?? one}
        onChoose={(one) => choose(one)}
      />
      {loaded?.id === id ? <loaded.Controls /> : id !== "" && <p class="soft">{t("loading")}</p>}
    </section>
  );
}

export function SettingsDialog({ game = "", onClose }: { game?: string; onClose(): void }): JSX.Element {
  const { language } = spoken.value;
  useEffect(offerChineseFont, []);
  return (
    <Dialog title={t("settings")} wide onClose={onClose}>
      <div class="preferences">
        <section class="stack">
          <SegmentedControl
            label={t("settings.language")}
            choices={Object.keys(languageNames) as Language[]}
            chosen={language}
            nameOf={(code) => languageNames[code]}
            onChoose={(code) => chooseLanguage(code).catch(toastError)}
          />
          {language !== "en" && <p class="soft small">{t("settings.translated")}</p>}
          <NameField />
          <Slider label={t("menu.volume")} setting={volume} />
          <div class="row">
            <Slider label={t("settings.music")} setting={musicVolume} />
            <Slider label={t("voice")} setting={voiceVolume} />
          </div>
        </section>
        <section class="stack">
          <SegmentedControl
            label={t("settings.size")}
            choices={[0.85, 1, 1.15, 1.3]}
            chosen={interfaceSize.value}
            nameOf={(size) => formatNumber(size, { style: "percent" })}
            onChoose={setter(interfaceSize)}
          />
          {interfaceSize.value > largestSize.value && <p class="soft small">{t("settings.noRoom")}</p>}
          <SegmentedControl
            label={t("settings.quality")}
            choices={["auto", "low", "medium", "high"] as const}
            chosen={qualitySetting.value}
            nameOf={(level) => t(`settings.quality.${level}`)}
            onChoose={setter(qualitySetting)}
          />
          <Slider label={t("settings.sensitivity")} setting={sensitivity} min={0.2} max={3} step={0.1} />
          <Toggle
            label={t("settings.still")}
            on={reducedMotion.value}
            onChange={setter(reducedMotionSetting)}
          />
          <Toggle label={t("settings.colourBlind")} on={colourBlind.value} onChange={setter(colourBlind)} />
        </section>
        <GameControls initial={game} />
      </div>
    </Dialog>
  );
}
