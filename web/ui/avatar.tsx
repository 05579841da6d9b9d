// People's avatars: twelve animals in eight colours. A profile stores the number of one, so neither list may be
// reordered.

import type { JSX } from "preact";

const colours = ["#ff9a4d", "#6cc4ff", "#ff8fb8", "#8fdc72", "#ffd84d", "#b99aff", "#5fdcc4", "#e8dccb"];
const ink = "#22150b";
const pale = "#fff7ec";

const head = '<ellipse cx="32" cy="37" rx="23" ry="20"/>';
const mirrored = (half: string): string => `${half}<g transform="matrix(-1 0 0 1 64 0)">${half}</g>`;
const dot = (x: number, y: number, radius: number, fill = ink): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}" stroke="none"/>`;
const eyes = (x = 23, y = 35): string => mirrored(dot(x, y, 3.2) + dot(x + 1, y - 1.2, 1, pale));
const line = (path: string): string => `<path d="${path}" fill="none"/>`;
const patch = (path: string, fill = pale): string => `<path d="${path}" fill="${fill}"/>`;
const muzzle = dot(32, 42, 2.4) + line("M26 46q3 3.5 6-1 3 4.5 6 1");

/** Each is drawn in a 64 by 64 box, and filled with the avatar's colour. */
const animals = {
  cat:
    mirrored('<path d="M11 30 10 7l19 11z"/>') +
    head +
    eyes() +
    muzzle +
    mirrored(line("M4 40l10 2M5 48l9-2")),
  bear: `${mirrored('<circle cx="14" cy="19" r="8"/>')}${head}${dot(32, 45, 9.5, pale)}${eyes()}${muzzle}`,
  rabbit:
    mirrored('<ellipse cx="22" cy="15" rx="6" ry="13"/>') + head + eyes() + patch("M29 47h6v6h-6z") + muzzle,
  fox: `<path d="M9 6l16 13h14L55 6l2 33-25 19L7 39z"/>${patch("M7 39q16-2 25 13 9-15 25-13L32 58z")}${eyes(22, 33)}${dot(32, 52, 3.2)}`,
  frog: `<ellipse cx="32" cy="40" rx="27" ry="17"/>${mirrored(`<circle cx="18" cy="21" r="10"/>${dot(18, 21, 6, pale)}`)}${eyes(19, 21)}${line("M16 40q16 15 32 0")}`,
  owl: `<path d="M10 8q22 16 44 0l2 32q0 18-24 18T8 40z"/>${mirrored(`<circle cx="22" cy="33" r="10" fill="${pale}"/>`)}${eyes(23, 33)}${patch("M27 41h10l-5 9z", "#ffb83f")}`,
  pig: `${mirrored('<path d="M10 30Q4 8 27 18z"/>')}${head}${eyes(21, 33)}<ellipse cx="32" cy="44" rx="9" ry="6.5" fill="${pale}"/>${mirrored(dot(29, 44, 1.7))}`,
  dog: `${head}${mirrored(patch("M20 17Q3 14 4 44q12 2 16-27z", "#6b4226"))}${eyes(24)}${patch("M29 47v5q3 4 6 0v-5", "#ff6b5e")}${muzzle}`,
  mouse: `${mirrored(`<circle cx="14" cy="18" r="12"/>${dot(14, 18, 6, pale)}`)}<path d="M12 35q0-16 20-16t20 16q0 12-20 23-20-11-20-23z"/>${eyes(24, 37)}${dot(32, 52, 3.4)}`,
  penguin: `<ellipse cx="32" cy="34" rx="23" ry="25"/>${patch("M32 28c-4-13-19-8-17 10q2 19 17 19t17-19c2-18-13-23-17-10z")}${eyes(23, 34)}${patch("M25 42q7-5 14 0l-7 8z", "#ffb83f")}`,
  bull: `${mirrored(patch("M17 24Q3 22 5 6q5 9 18 11z"))}${head}${eyes(22, 32)}<rect x="17" y="41" width="30" height="16" rx="8" fill="${pale}"/>${mirrored(dot(26, 48, 2))}`,
  octopus: `<path d="M11 40C3 0 61 0 53 40q10 12 2 15-6 1-8-6-1 12-8 10-5-1-7-8-2 7-7 8-7 2-8-10-2 7-8 6-8-3 2-15z"/>${eyes(23, 30)}${line("M27 38q5 5 10 0")}`,
};

export const animalNames = Object.keys(animals);
export const colourCount = colours.length;
export const animalOf = (avatar: number): number => avatar % animalNames.length;
export const colourOf = (avatar: number): number => Math.floor(avatar / animalNames.length) % colourCount;
export const avatarWith = (animal: number, colour: number): number => colour * animalNames.length + animal;

export function avatarUrl(avatar: number): string {
  const paint = `fill="${colours[colourOf(avatar)]}" stroke="${ink}" stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round"`;
  const drawing = Object.values(animals)[animalOf(avatar)];
  return `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 64 64" ${paint}>${drawing}</svg>`)}`;
}

/** It stands beside a name, so it has no text of its own. */
export function Avatar({ of }: { of: number }): JSX.Element {
  return <span class="avatar" aria-hidden="true" style={{ backgroundImage: `url("${avatarUrl(of)}")` }} />;
}
