import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

/** The system's Chromium, with software WebGL and no background networking. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) ?? "chromium",
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--no-proxy-server",
  ],
};

/** With no emulated graphics card either: the browser's own software draws all but WebGL. */
export const withoutGpu = {
  ...launchOptions,
  args: [...launchOptions.args.filter((flag) => flag !== "--use-angle=swiftshader"), "--disable-gpu"],
};
