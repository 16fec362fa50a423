// The real player: players/viewer.cpp. Every rule of the story is there.
import code from "players/viewer.wasm";

import { bytesOf } from "../common/data.ts";
import { at } from "../common/lists.ts";
import { Player } from "../common/player.ts";
import { type ByLanguage, site } from "./data.ts";

export interface Film {
  highestRating: number;
  hasCensor: boolean;
  languages: { code: string; title: string }[];
  endings: { tag: string; name: ByLanguage<string> }[];
}

/** In seconds from the start of a track. */
export interface Interval {
  from: number;
  until: number;
}

export interface Line extends Interval {
  subtitle: ByLanguage<string>;
}

export interface Track {
  record: number;
  track: number;
}

/** A way out of a film, with the lines that play on it. */
export interface Way extends Track {
  choice: number;
  lines: Line[];
  /** Null if the story stops. */
  next: Track | null;
}

export interface Offer extends Way {
  label: ByLanguage<string>;
}

export interface Hyper extends Interval {
  clicks: number;
  message: ByLanguage<string>;
  hit: Way;
}

interface Standing {
  rating: number;
  points: number;
}

/** A film that is to be shown. */
export interface Showing extends Standing {
  state: "showing";
  tag: string;
  /** Whether to see it is to find an ending. */
  isEnding: boolean;
  isLoop: boolean;
  /** Whether the picture before it fades out, and its own fades in. */
  fades: boolean;
  byDefault: Way;
  /** Those of a loop's choices that the rating allows. */
  offers: Offer[];
  hyper: Hyper | null;
}

export interface Stop extends Standing {
  state: "ended" | "stuck";
  /** The tag of the ending that stopping here finds. */
  ending: string | null;
}

export type Place = Showing | Stop;

export interface Restored {
  resumed: "inPlace" | "atEarlierChoice" | "atStart";
  place: Place;
}

export class Story {
  readonly film: Film;
  readonly #player: Player;

  private constructor(player: Player) {
    this.#player = player;
    this.film = player.call("open_film", [site.playlist, site.aux, site.catalogue].map(bytesOf)) as Film;
  }

  static async load(): Promise<Story> {
    return new Story(await Player.load(code));
  }

  begin(rating: number): Place {
    return this.#player.call("begin_story", [rating]) as Place;
  }

  leave(way: Way): Place {
    return this.#player.call("leave_film", [way.choice]) as Place;
  }

  /** In base64. */
  save(): string {
    return btoa((this.#player.call("save_story") as number[]).map((byte) => String.fromCharCode(byte)).join(""));
  }

  /** Null for a save that is damaged. */
  restore(save: string): Restored | null {
    let bytes;
    try {
      bytes = bytesOf(save);
    } catch {
      return null;
    }
    return this.#player.call("restore_story", [bytes]) as Restored | null;
  }
}

export function clipOf({ record }: Track): string | null {
  return at(site.media, record).clip;
}

export function voiceOf({ record, track }: Track, line: number, language: number): string | null {
  return at(site.media, record).voices[track]?.[line]?.[language] ?? null;
}
