import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { device } from "../../engine/input/device";
import { KeyEditor } from "../../engine/input/key-editor";
import { t } from "../../text/messages";
import { Icon } from "../../ui/icon";
import { SegmentedControl } from "../../ui/segmented-control";
import { Toggle } from "../../ui/toggle";
import { talkKeys } from "./talk-keys";
import type { VoiceObstacle, VoiceRoomProps } from "./voice";
import { whyNoVoice } from "./voice";
import { TalkButton } from "./voice-button";

function Listeners({ voice }: VoiceRoomProps): JSX.Element {
  const choose = (toTeam: boolean): void => {
    voice.toTeam.value = toTeam;
  };
  return (
    <SegmentedControl
      label={t("voice.listeners")}
      choices={[false, true]}
      chosen={voice.toTeam.value}
      nameOf={(toTeam) => t(toTeam ? "chat.team" : "chat.room")}
      onChoose={choose}
    />
  );
}

function Unavailable({ obstacle }: { obstacle: VoiceObstacle }): JSX.Element {
  const reason = useId();
  return (
    <section class="stack" aria-label={t("voice")}>
      <button type="button" class="button" disabled aria-describedby={reason}>
        <Icon name="microphone-off" />
        {t(`voice.${obstacle}`)}
      </button>
      <p id={reason} class="soft small">
        {t(`voice.${obstacle}.text`)}
      </p>
    </section>
  );
}

export function VoicePanel(room: VoiceRoomProps): JSX.Element {
  const obstacle = whyNoVoice(room);
  if (obstacle) return <Unavailable obstacle={obstacle} />;
  const { voice, state, me } = room;
  const call = voice.call.value;
  const fault = call?.microphone.fault.value;
  const alone = !state.members.some((member) => member.voice !== 0 && member.id !== me.id);
  return (
    <section class="stack voice-panel" aria-label={t("voice")}>
      <Toggle
        label={t("voice.switch")}
        on={voice.wanted.value}
        onChange={(on) => (on ? voice.turnOn() : voice.turnOff())}
      />
      {!call && <p class="soft small">{t(voice.wanted.value ? "voice.asking" : "voice.about")}</p>}
      {state.voiceLimited && <p class="soft small">{t("voice.limited")}</p>}
      {call && alone && <p class="soft small">{t("voice.alone")}</p>}
      {fault && <p class="small">{t(`voice.microphone.${fault}`)}</p>}
      {call && !fault && (
        <>
          {state.teamSize > 1 && <Listeners {...room} />}
          <TalkButton {...room} call={call} />
          {device.value !== "touch" && (
            <div class="talk-key">
              <KeyEditor bindings={talkKeys} describe={() => t("voice.key")} />
              <p class="soft small">{t("voice.pad")}</p>
            </div>
          )}
        </>
      )}
    </section>
  );
}
