// flatc's index leaves out an enum that no table uses.

export { Action } from "#generated/parlor/voxel/fb/action";
export { EffectKind, Refusal, Saving, Sound } from "#generated/voxel_generated";
