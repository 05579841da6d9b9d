import { catalogue } from "#web/text/catalogue";

export const t = catalogue("paddles", {
  title: "Paddles",
  tagline: "Get it past them.",
  crowd: "Arcade · 1 or 2 players",
  about: "Return the ball with your paddle, at the bottom. Use the arrow keys, or drag.",
  "option.points": "Points to win",
  "tally.matches": "Matches",
  "tally.wins": "Wins",
  "kind.paddles-match": "Saved match",
  "winner.blue": "Blue",
  "winner.orange": "Orange",
  wins: "{side} wins",
  left: "Left",
  right: "Right",
});
