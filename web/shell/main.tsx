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
// It must see the press that opens a game.
import "../engine/input/device";
import { type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import { needsInvitation, ownerQuestion, profileChanges, signIn } from "../api/api";
import { offeredToken, ownerLinkOpened, route } from "../api/router";
import { applyPreferences } from "../base/preferences";
import { ownerKey } from "../base/stored";
import { findGame } from "../engine/game";
import { speakWantedLanguage } from "../text/language";
import { t } from "../text/messages";
import { lazy } from "../ui/lazy";
import { Notice } from "../ui/notice";
import { Toasts, toastError } from "../ui/toasts";
import { ClaimPrompt } from "./owner/claim-prompt";
import { LinkWatch } from "./owner/link-watch";
import { OwnerChoice } from "./owner/owner-choice";
import { hasQuit } from "./owner/quit";
import { GamePage } from "./screens/game-page";
import { Home } from "./screens/home";
import { JoinForm } from "./screens/party-panel";
import { ProfileOffer } from "./screens/profile-offer";

const OwnerPage = lazy<object>(async () => (await import("./owner/owner-page")).OwnerPage);
const ReplayLibrary = lazy<object>(async () => (await import("./replay/library")).ReplayLibrary);
const ReplayScreen = lazy(async () => (await import("./replay/player")).ReplayScreen);
const RoomScreen = lazy(async () => (await import("./room/room-screen")).RoomScreen);
const JoinScreen = lazy(async () => (await import("./room/join-screen")).JoinScreen);
const WorldLinkScreen = lazy(async () => (await import("./room/world-link-screen")).WorldLinkScreen);
const History = lazy<object>(async () => (await import("./party/screens")).History);
const EveningPage = lazy(async () => (await import("./party/screens")).EveningPage);
const Leaderboards = lazy(async () => (await import("./public/leaderboards")).Leaderboards);

function Screen(): JSX.Element {
  const [first, second] = route.value;
  if (hasQuit.value) return <Notice title={t("quit.done")} text={t("quit.doneText")} final />;
  if (ownerQuestion.value) return <OwnerChoice {...ownerQuestion.value} />;
  if (needsInvitation.value && offeredToken.value === "")
    return (
      <Notice title={t("uninvited")} text={t("error.not_invited")} final>
        <JoinForm />
      </Notice>
    );
  if (first === undefined)
    return offeredToken.value === "" ? <Home /> : <ProfileOffer key={offeredToken.value} />;
  if (first === "owner") return <OwnerPage />;
  if ((first === "room" || first === "display") && second !== undefined)
    return <RoomScreen key={`${first} ${second}`} code={second} asDisplay={first === "display"} />;
  if (first === "join" && second !== undefined) return <JoinScreen key={second} digits={second} />;
  if (first === "world" && second !== undefined) return <WorldLinkScreen key={second} link={second} />;
  if (first === "leaderboards") return <Leaderboards key={second} id={second} />;
  if (first === "evenings")
    return second === undefined ? (
      <History key={profileChanges.value} />
    ) : (
      <EveningPage key={second} id={second} />
    );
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
      {ownerKey.value !== "" && !hasQuit.value && <LinkWatch />}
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
