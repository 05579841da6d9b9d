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

/** For a game without WebGL. Canvas 2D is much slower through an emulated graphics card than with none. */
export const withoutGpu = {
  ...launchOptions,
  args: [...launchOptions.args.filter((flag) => !flag.includes("swiftshader")), "--disable-gpu"],
};
