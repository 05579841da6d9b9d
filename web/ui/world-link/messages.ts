import { catalogue } from "../../text/catalogue";

export const t = catalogue("web/ui/world-link", {
  title: "Lasting link",
  text: "Anybody who has this link can open the world whenever the host runs, even while you are away.",
  make: "Make a link",
  renew: "Renew",
  renewAsk: "Renew the link?",
  shut: "Shut",
  shutAsk: "Shut the link?",
  ends: "The present link will stop working for good. People who are in the world now stay, unless you remove them.",
  refused: "This world cannot be opened",
  gone: "Its owner has renewed or shut this link. Ask them for a new one.",
});
