// compiler/preview/scene.cpp writes this.

export interface Location {
  timeblocks: string[];
  /** The one to open on. An empty one is no time at all, and has only the generic file. */
  timeblock: string;
  files: { timeblock: string; bytes: string }[];
  functions: { name: string; isYesOrNo: boolean; isCount: boolean; meaning: string }[];
  landmarks: [x: number, z: number][];
}
