// What this browser's WebGL can do.

type Support = "none" | "software" | "hardware";

let support: Support | undefined;

function probe(): Support {
  const open = (failIfMajorPerformanceCaveat: boolean): WebGL2RenderingContext | null =>
    document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat, antialias: false });
  const quick = open(true);
  const gl = quick ?? open(false);
  if (!gl) return "none";
  const name = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return quick && !/swiftshader|llvmpipe|basic render/i.test(name) ? "hardware" : "software";
}

function findSupport(): Support {
  support ??= probe();
  return support;
}

export const hasWebGl2 = (): boolean => findSupport() !== "none";

/** Whether the browser draws with a graphics card. */
export const isAccelerated = (): boolean => findSupport() === "hardware";
