// compiler/preview/stage_recording.cpp writes this. Times are in ticks from the start of the playback.
import type { Place } from "../common/data.ts";

/** A picture, the role of whoever it belongs to, and a canvas's transform. */
export type Sprite = [
  picture: number,
  role: number | null,
  a: number,
  b: number,
  c: number,
  d: number,
  e: number,
  f: number,
];

export interface Action {
  name: string;
  line: number;
  start: number;
  end: number;
}

export interface Part {
  character: string;
  /** Null for a patient that has no script. */
  source: number | null;
  actions: Action[];
}

export interface Sentence {
  text: string;
  place: Place;
  start: number;
  end: number;
  /** The sound that loops behind it. */
  ambience: number | null;
  /** By role. */
  parts: Part[];
}

export interface Playback {
  width: number;
  height: number;
  ticksPerSecond: number;
  pictures: { name: string; url: string }[];
  sounds: { name: string; bytes: string }[];
  sentences: Sentence[];
  cues: { tick: number; sound: number }[];
  /** Each lasts until the next. Its sprites are from back to front. */
  frames: { tick: number; sprites: Sprite[] }[];
}
