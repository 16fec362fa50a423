import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { at } from "../common/lists.ts";
import type { Component } from "./data.ts";

/** The components that have the words in their tag, kind or subtitles. One with just that tag comes first. */
export function search(components: Component[], query: string): number[] | undefined {
  const wanted = query.trim().toLowerCase();
  if (wanted === "") return undefined;
  const isExact = (id: number) => Number(at(components, id).tag.toLowerCase() === wanted);
  return components
    .flatMap(({ tag, noun, caption, tracks, isUnreachable }, id) => {
      const texts = [
        tag,
        noun,
        caption,
        isUnreachable ? "unreachable" : "",
        ...tracks.flat().map(({ subtitle }) => subtitle),
      ];
      return texts.some((text) => text.toLowerCase().includes(wanted)) ? [id] : [];
    })
    .sort((a, b) => isExact(b) - isExact(a));
}

interface Props {
  query: string;
  setQuery: (query: string) => void;
  matches: number[] | undefined;
  onFound: (component: number) => void;
}

/** `/` comes here. Enter goes to the next match, and with Shift to the one before. */
export function SearchBox({ query, setQuery, matches, onFound }: Props): ComponentChildren {
  const input = useRef<HTMLInputElement>(null);
  const [index, setIndex] = useState(0);
  const go = (wanted: number) => {
    if (matches === undefined || matches.length === 0) return;
    const next = (wanted + matches.length) % matches.length;
    setIndex(next);
    onFound(at(matches, next));
  };
  useEffect(() => {
    go(0);
  }, [query]);
  useEffect(() => {
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === input.current) return;
      event.preventDefault();
      input.current?.select();
    });
  }, []);
  return (
    <div class="search">
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search tags and subtitles"
        value={query}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter") go(index + (event.shiftKey ? -1 : 1));
        }}
      />
      {matches !== undefined && (
        <output>{matches.length === 0 ? "none" : `${Math.min(index + 1, matches.length)} of ${matches.length}`}</output>
      )}
    </div>
  );
}
