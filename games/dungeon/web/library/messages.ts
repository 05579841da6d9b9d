import { catalogue } from "#web/text/catalogue";

export const t = catalogue("dungeon/library", {
  "run.descent": "Full descent",
  "run.party": "Bots play the other heroes until friends follow the room's link.",
});
