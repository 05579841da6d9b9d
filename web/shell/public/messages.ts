import { catalogue } from "../../text/catalogue";

export const t = catalogue("web/shell/public", {
  "quick.text": "With whoever else is here. It starts within {seconds} s.",
  "leaderboards.text":
    "Matches on this host with the usual settings, played in one sitting. Days begin at midnight UTC.",
  board: "Board",
  period: "Period",
  "period.day": "Today",
  "period.week": "This week",
  "period.all": "All time",
  wins: { one: "{count} win", other: "{count} wins" },
  kills: { one: "{count} kill", other: "{count} kills" },
  watch: "Watch the best match of {name}",
  empty: "Nobody is on this board yet.",
  rulesChanged: "This host has changed the game’s rules, so new matches do not count.",
});
