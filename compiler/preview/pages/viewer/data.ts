// What `gfc export` gives the page. compiler/preview/film_site.cpp writes it.

/** One value for each of the film's languages, the original first. */
export type ByLanguage<Value> = Value[];

/** Addresses, relative to the page. */
export interface Media {
  clip: string | null;
  /** By track and segment. A segment without a voice has an empty list. */
  voices: ByLanguage<string>[][];
}

export interface Site {
  /** The source file's, without its extension. */
  name: string;
  /** As `TITLE` gives it, or else empty. */
  title: string;
  /** The three binaries, in base64, without voices. */
  playlist: string;
  aux: string;
  catalogue: string;
  /** By record. */
  media: Media[];
}

export const site = JSON.parse(document.getElementById("data")?.textContent ?? "") as Site;
