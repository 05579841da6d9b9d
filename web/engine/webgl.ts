// What this browser's WebGL can do.

export function hasWebGl2(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2");
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return probe !== null;
}

let accelerated: boolean | undefined;

/** Whether WebGL has a graphics card behind it. Without one, a smooth edge costs more frames than it is worth. */
export function isAccelerated(): boolean {
  accelerated ??= probeAcceleration();
  return accelerated;
}

function probeAcceleration(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  const name = probe?.getParameter(
    probe.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? probe.RENDERER,
  );
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return probe !== null && !/swiftshader|llvmpipe/i.test(name);
}
