// compiler/preview/film.cpp writes this. Components refer to each other by their indices.
import type { Place } from "../common/data.ts";

export interface Segment {
  frames: [first: number, last: number];
  subtitle: string;
  place: Place;
}

export interface Component {
  tag: string;
  noun: string;
  role: "film" | "choice" | "controller" | "terminal";
  caption: string;
  place: Place;
  /** An open link goes to null. */
  links: { to: number | null; name: string }[];
  /** The count that a relay tests. */
  count: number | null;
  tracks: Segment[][];
  isUnreachable: boolean;
}

export interface Playthrough {
  rating: number;
  choices: string[];
}

export interface Fault {
  summary: string;
  components: number[];
  playthrough: Playthrough | null;
}

export interface Film {
  playlist: string;
  aux: string;
  ratings: number;
  /** The start is the first. */
  components: Component[];
  faults: Fault[];
}
