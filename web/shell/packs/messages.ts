import { catalogue } from "../../text/catalogue";

export const t = catalogue("web/shell/packs", {
  title: "Packs",
  drop: "A pack adds to this game, or changes its rules. Drop one anywhere on this page: a .toml file, or a zip or folder with its images.",
  open: "Add a pack",
  starter: "Starter pack",
  added: "“{name}” is added, and your next game plays it.",
  refused: "This pack cannot be played",
  adds: "Adds: {names}",
  retunes: "Changes the rules",
  download: "Download {name}",
  delete: "Delete {name}",
  deleteAsk: "Delete this pack?",
  deleteText:
    "“{name}” will be gone, and its link will stop working. Saves, worlds and replays keep what they need of it.",
  keep: "Keep a copy",
  replaceAsk: "Replace your pack of that name?",
  replaceText: "You had a pack called “{name}”. If this one replaces it, its link leads to this one.",
  replace: "Replace",
  keepBoth: "Keep both",
});
