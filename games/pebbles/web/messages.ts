import { catalogue } from "#web/text/catalogue";

export const t = catalogue("pebbles", {
  tagline: "Take the last one.",
  title: "Pebbles",
  crowd: "Puzzle · 1 or 2 players",
  about: "Take turns to take a few pebbles. Whoever takes the last one wins.",
  "option.most": "Most in one turn",
  take: "Take {count}",
  won: "You won!",
  lost: "You lost",
});
