import "./stage.css";
import "./lobby.css";
import "./evening.css";
import "./display.css";

export { Display } from "./display";
export { EveningPage, History } from "./history";
export { AfterRound, PartyMenu } from "./in-match";
export { Knocks } from "./knocks";
export { Lobby } from "./lobby";
export { QuickLobby } from "./quick-lobby";
