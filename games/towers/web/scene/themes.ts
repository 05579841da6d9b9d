// The colours of each land.

import type { Board } from "../client";

export interface Theme {
  ground: string;
  light: string;
  tuft: string;
  road: string;
  verge: string;
  flower: string;
  water: string;
  shallows: string;
  bank: string;
  bush: string;
  /** The sprites outside the board. */
  backdrop: string[];
}

const summer = {
  ground: "#83bf4c",
  light: "#97cf5a",
  tuft: "#559a38",
  road: "#e6c58a",
  verge: "#b58d54",
  flower: "#fff8dc",
  water: "#4aa8dc",
  shallows: "#7ccbee",
  bank: "#d8c488",
  bush: "bush",
  backdrop: ["tree-oak", "tree-oak", "tree-pine"],
};
const autumn = {
  ...summer,
  ground: "#adb84c",
  light: "#c6c75c",
  tuft: "#85903a",
  flower: "#e8682e",
  bush: "bush-autumn",
  backdrop: ["tree-maple", "tree-maple", "tree-oak"],
};
const marsh = {
  ...summer,
  ground: "#5f9e68",
  light: "#72b27c",
  tuft: "#3c7650",
  road: "#bfa57c",
  verge: "#80684a",
  flower: "#d9b3ff",
  water: "#3c7f86",
  shallows: "#5fa59c",
  bank: "#6f6344",
};
const sand = {
  ground: "#e8c477",
  light: "#f3d692",
  tuft: "#b9964e",
  road: "#c98f5c",
  verge: "#9c6740",
  flower: "#fff1cf",
  water: "#35b4c9",
  shallows: "#7fe0dc",
  bank: "#8fb85a",
  bush: "bush-sand",
  backdrop: ["bush-sand", "bush-sand", "rock"],
};
const snow = {
  ground: "#dbeaf4",
  light: "#f3f9fd",
  tuft: "#a3c0d6",
  road: "#b3a596",
  verge: "#84807f",
  flower: "#8fd2f5",
  water: "#62a6d6",
  shallows: "#a9dcf5",
  bank: "#ffffff",
  bush: "bush-snow",
  backdrop: ["tree-snow", "tree-snow", "bush-snow"],
};
const ash = {
  ground: "#77665f",
  light: "#88756a",
  tuft: "#514341",
  road: "#c2a184",
  verge: "#4d3a34",
  flower: "#ff8a2b",
  water: "#a83a1e",
  shallows: "#d9702a",
  bank: "#3a2c2a",
  bush: "bush-ash",
  backdrop: ["bush-ash", "bush-ash", "rock"],
};
const themes: Record<string, Theme> = { summer, autumn, marsh, sand, snow, ash };

export const themeOf = ({ land }: Board): Theme => themes[land] ?? summer;
