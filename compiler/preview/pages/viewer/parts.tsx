// What the menus and the controls share.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { at } from "../common/lists.ts";
import type { Cinema } from "./cinema.ts";
import type { Words } from "./words.ts";

export interface Props {
  cinema: Cinema;
  words: Words;
}

/** The author's text, marked so that it is laid out and read aloud in the film's language. */
export function FilmText({ cinema, text }: { cinema: Cinema; text: string | undefined }) {
  return (
    <span lang={at(cinema.film.languages, cinema.language).code} dir="auto">
      {text}
    </span>
  );
}

/** For an element that takes the focus when it appears. */
export function useFocus<Element extends HTMLElement>(): RefObject<Element | null> {
  const element = useRef<Element>(null);
  useLayoutEffect(() => element.current?.focus({ preventScroll: true }), []);
  return element;
}
