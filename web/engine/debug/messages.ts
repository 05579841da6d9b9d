import { catalogue } from "../../text/catalogue";

export const t = catalogue("web/engine/debug", {
  title: "Performance figures",
  frames: "Frames a second",
  script: "Script time a frame",
  roundTrip: "Round trip",
  received: "Received",
  sent: "Sent",
  tick: "Tick on the host",
  error: "Prediction error",
  corrections: "Corrections",
  ms: "{value} ms",
  bytes: "{value} B/s",
  px: "{value} px",
  cells: "{value} cells",
});
