import "@fontsource-variable/nunito/wght.css";
import "../styles/base.css";
import "../styles/controls.css";
import "../styles/dialogs.css";
import "../styles/pages.css";
import "../styles/room.css";
import "../styles/match.css";
import "../styles/touch-stick.css";
import "../styles/voice.css";
import "../styles/documents.css";
import "../styles/replay.css";
import "../styles/owner.css";
import { type FunctionComponent, type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import { ownerQuestion, profileChanges, signIn } from "../api/api";
import { offeredToken, ownerLinkOpened, route } from "../api/router";
import { applyPreferences } from "../base/preferences";
import { ownerKey } from "../base/stored";
import { findGame } from "../engine/game";
import { speakWantedLanguage } from "../text/language";
import { t } from "../text/messages";
import { useFetched } from "../ui/hooks";
import { Loading, Notice } from "../ui/notice";
import { Toasts, toastError } from "../ui/toasts";
import { ClaimPrompt } from "./owner/claim-prompt";
import { OwnerChoice } from "./owner/owner-choice";
import { hasQuit } from "./owner/quit";
import { RoomScreen } from "./room/room-screen";
import { GamePage } from "./screens/game-page";
import { Home } from "./screens/home";
import { ProfileOffer } from "./screens/profile-offer";

/** A screen whose code is fetched when it is first shown. */
function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  return (props) => {
    const loaded = useFetched(async () => ({ View: await load() }));
    return loaded ? <loaded.View {...props} /> : <Loading label={t("loading")} share={0.05} />;
  };
}

const OwnerPage = lazy<object>(async () => (await import("./owner/owner-page")).OwnerPage);
const ReplayLibrary = lazy<object>(async () => (await import("./replay/library")).ReplayLibrary);
const ReplayScreen = lazy(async () => (await import("./replay/player")).ReplayScreen);

function Screen(): JSX.Element {
  const [first, second] = route.value;
  if (hasQuit.value) return <Notice title={t("quit.done")} text={t("quit.doneText")} final />;
  if (ownerQuestion.value) return <OwnerChoice {...ownerQuestion.value} />;
  if (first === undefined)
    return offeredToken.value === "" ? <Home /> : <ProfileOffer key={offeredToken.value} />;
  if (first === "owner") return <OwnerPage />;
  if (first === "room" && second !== undefined) return <RoomScreen key={second} code={second} />;
  if (first === "replays")
    return second === undefined ? (
      <ReplayLibrary key={profileChanges.value} />
    ) : (
      <ReplayScreen key={second} id={second} />
    );
  const game = findGame(first);
  return game ? (
    <GamePage key={`${game.id} ${profileChanges.value}`} game={game} />
  ) : (
    <Notice title={t("lost.title")} text={t("lost.text")} />
  );
}

function App(): JSX.Element {
  const place = route.value.join("/");
  useEffect(() => window.scrollTo(0, 0), [place]);
  useEffect(() => {
    if (ownerLinkOpened.value) signIn().catch(toastError);
  }, [ownerLinkOpened.value]);
  return (
    <>
      <Screen />
      {ownerKey.value !== "" && !hasQuit.value && <ClaimPrompt key={ownerKey.value} />}
      <Toasts />
    </>
  );
}

// In a browser that is too old, browser-check.ts has put its notice in this element's place.
const root = document.getElementById("app");
if (root) {
  applyPreferences();
  speakWantedLanguage()
    .catch(toastError)
    .then(() => render(<App />, root));
}
