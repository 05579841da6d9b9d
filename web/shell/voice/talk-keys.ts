import { Bindings } from "../../engine/input/keyboard";

export const talkKeys = new Bindings("voice", { talk: "Backquote" });
