import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../../text/messages";
import { Icon, IconButton } from "../../ui/icon";
import type { Call } from "./call";
import { talkKeys } from "./talk-keys";
import type { VoiceRoomProps } from "./voice";
import { whyNoVoice } from "./voice";

export function TalkButton({
  call,
  state,
  voice,
  round,
}: VoiceRoomProps & { call: Call; round?: boolean }): JSX.Element {
  const hold = (held: boolean): void => call.hold("button", held);
  useEffect(() => () => call.hold("button", false), [call]);
  const press = (event: JSX.TargetedPointerEvent<HTMLButtonElement>): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    hold(true);
  };
  const toTeam = state.teamSize > 1 && voice.toTeam.value;
  const label = t(toTeam ? "voice.holdTeam" : "voice.holdRoom");
  const talking = call.talking.value;
  const idle = call.microphone.fault.value ? "microphone-off" : "microphone";
  return (
    <button
      type="button"
      class={round ? "button round talk" : "button talk"}
      aria-label={label}
      aria-pressed={talking}
      title={t("voice.withKey", { label, key: talkKeys.label("talk") })}
      onPointerDown={press}
      onPointerUp={() => hold(false)}
      onPointerCancel={() => hold(false)}
      onKeyDown={({ code }) => ["Space", "Enter"].includes(code) && hold(true)}
      onKeyUp={({ code }) => ["Space", "Enter"].includes(code) && hold(false)}
      onBlur={() => hold(false)}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon name={talking ? "speaking" : idle} />
      {!round && label}
      {round && toTeam && (
        <span class="talk-team">
          <Icon name="people" />
        </span>
      )}
    </button>
  );
}

/** The match bar's button. It opens the voice panel while voice is off, and is push-to-talk while it is on. */
export function VoiceButton({ onOpen, ...room }: VoiceRoomProps & { onOpen(): void }): JSX.Element {
  const call = room.voice.call.value;
  if (call) return <TalkButton {...room} call={call} round />;
  const obstacle = whyNoVoice(room);
  return (
    <IconButton icon="microphone-off" label={t(obstacle ? `voice.${obstacle}` : "voice")} onClick={onOpen} />
  );
}
