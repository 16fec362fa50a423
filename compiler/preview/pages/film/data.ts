// compiler/preview/film.cpp writes this. Components refer to each other by their indices.
import type { Place } from "../common/data.ts";

/** A clip or a voice. */
export interface MediaFile {
  /** From the film's folder. */
  name: string;
  /** Base64, in a format that browsers may know. Null for a file that the page has no room for. */
  bytes: string | null;
  /** A browser cannot play the file as it lies on the disk, so without `bytes` it is silent. */
  needsConverting: boolean;
}

export interface Segment {
  frames: [first: number, last: number];
  /** As the game shows it. */
  subtitle: string;
  /** An index into the film's media, as a component's clip is. */
  voice: number | null;
  place: Place;
}

export interface Component {
  tag: string;
  noun: string;
  role: "film" | "choice" | "controller" | "terminal";
  caption: string;
  place: Place;
  /** An open link goes to null. The label is what a loop offers the viewer, or the profile that a switch looks for. */
  links: { to: number | null; name: string; label: string }[];
  /** The count that a relay tests. */
  count: number | null;
  tracks: Segment[][];
  clip: number | null;
  /** Null unless it is an ending. The name may be empty. */
  ending: string | null;
  isUnreachable: boolean;
}

export interface Playthrough {
  rating: number;
  choices: string[];
}

export interface Fault {
  summary: string;
  components: number[];
  /** Otherwise it is an ending that skipping passes over. */
  isDeadEnd: boolean;
  playthrough: Playthrough | null;
}

export interface Film {
  playlist: string;
  aux: string;
  ratings: number;
  fps: number;
  /** The names of the profile's scores. One that the project has not named is empty. */
  traits: string[];
  media: MediaFile[];
  /** The start is the first. */
  components: Component[];
  faults: Fault[];
}
