import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { at } from "../common/lists.ts";
import type { Component } from "./data.ts";

const longestQuery = 200;

/** What a keyboard gives and what a word processor makes of it are the same to a search. */
const punctuation = ["['‘’‚‛]", '["“”„‟]', "[\\p{Pd}−]+", "(?:\\.\\.\\.|…)", "\\s+"];
const tokens = new RegExp(`${punctuation.map((marks) => `(${marks})`).join("|")}|.`, "gu");

/** Matches the words in any letter case, and with any form of their punctuation. Nothing for an empty query. */
export function patternFor(query: string): RegExp | undefined {
  const parts = Array.from(query.trim().matchAll(tokens), ([text, ...groups]) => {
    return punctuation[groups.indexOf(text)] ?? text.replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
  });
  return parts.length === 0 ? undefined : new RegExp(`(${parts.join("")})`, "iu");
}

/** The components that have a match in anything that their cards show. One with just that tag comes first. */
export function search(components: Component[], pattern: RegExp): number[] {
  const isExact = (id: number) => Number(pattern.exec(at(components, id).tag)?.[0] === at(components, id).tag);
  return components
    .flatMap(({ tag, noun, caption, links, tracks, ending, isUnreachable }, id) => {
      const texts = [
        tag,
        noun,
        caption,
        ending === null ? "" : `ending ${ending}`,
        isUnreachable ? "unreachable" : "",
        ...links.map(({ label }) => label),
        ...tracks.flat().map(({ subtitle }) => subtitle),
      ];
      return texts.some((text) => pattern.test(text)) ? [id] : [];
    })
    .sort((a, b) => isExact(b) - isExact(a));
}

export function Marked({ text, pattern }: { text: string; pattern: RegExp | undefined }): ComponentChildren {
  if (pattern === undefined) return text;
  return text.split(pattern).map((part, index) => (index % 2 === 0 ? part : <mark key={index}>{part}</mark>));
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
  useLayoutEffect(() => {
    go(0);
  }, [query]);
  useLayoutEffect(() => {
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
        maxLength={longestQuery}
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
