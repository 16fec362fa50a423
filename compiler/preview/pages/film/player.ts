// The real player: players/film.cpp.
import code from "players/film.wasm";

import { bytesOf } from "../common/data.ts";
import { lines, Player } from "../common/player.ts";
import type { Film, Playthrough } from "./data.ts";

export interface Step {
  component: number;
  link: number;
  track: number | null;
  /** The rating forbids the choice, so the link is the default. */
  isBlocked: boolean;
}

export interface Passage extends Step {
  isSkipped: boolean;
  /** Why a controller went as it did. */
  reason: string;
}

/** A film that has been played as far as some choices take it. */
export interface Screening {
  /** What passed before the first choice, and then from each choice to the next. */
  legs: Passage[][];
  at: number;
  /** Empty unless a fault stopped it. */
  fault: string;
  /** After this many choices, it was certain that none could lead to an end. Null unless that is so. */
  tooLateAfter: number | null;
  profile: number[];
  points: number;
  /** Empty unless it waits for a choice. */
  offers: (Step & { choice: string })[];
}

const player = await Player.load(code);
let opened: Film | undefined;

export function screen(film: Film, { rating, choices }: Playthrough): Screening {
  if (opened !== film) {
    player.call("open", [
      bytesOf(film.playlist),
      bytesOf(film.aux),
      lines(film.components.map(({ tag }) => tag)),
      lines(film.traits),
    ]);
    opened = film;
  }
  return player.call("play", [rating, lines(choices)]) as Screening;
}
