// The colours of each map's land.

export interface Theme {
  ground: string;
  light: string;
  tuft: string;
  road: string;
  verge: string;
  flower: string;
  bush: string;
  /** The sprites outside the board. */
  backdrop: string[];
}

export const summer = {
  ground: "#83bf4c",
  light: "#97cf5a",
  tuft: "#559a38",
  road: "#e6c58a",
  verge: "#b58d54",
  flower: "#fff8dc",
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
};
const sand = {
  ground: "#e8c477",
  light: "#f3d692",
  tuft: "#b9964e",
  road: "#c98f5c",
  verge: "#9c6740",
  flower: "#fff1cf",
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
  bush: "bush-ash",
  backdrop: ["bush-ash", "bush-ash", "rock"],
};
export const themes: Record<string, Theme> = {
  orchard: autumn,
  marsh,
  dunes: sand,
  pass: snow,
  glacier: snow,
  citadel: ash,
};
