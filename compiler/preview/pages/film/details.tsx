import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { at } from "../common/lists.ts";
import { Facts } from "../common/panel.tsx";
import { PlaceLink } from "../common/places.tsx";
import type { Component } from "./data.ts";
import { type Linking, Subtitles, Tag, Tags, WatchButton } from "./links.tsx";
import { Marked } from "./search.tsx";
import { hasMedia, isFilm, type Watch } from "./takes.ts";

interface Props extends Linking {
  id: number;
  card: RefObject<HTMLElement | null>;
  /** What is being searched for. */
  pattern: RegExp | undefined;
  watch: Watch;
  close: () => void;
}

function factsOf({ id, film, onPick, pattern }: Props): [string, ComponentChildren][] {
  const { links, count, clip, ending } = at(film.components, id);
  const sources = film.components.flatMap((other, from) => (other.links.some(({ to }) => to === id) ? [from] : []));
  const facts: [string, ComponentChildren][] = [];
  if (ending !== null) facts.push(["ending", <Marked text={ending === "" ? "yes" : ending} pattern={pattern} />]);
  if (clip !== null) facts.push(["clip", at(film.media, clip).name]);
  if (sources.length > 0) facts.push(["from", <Tags key={id} ids={sources} film={film} onPick={onPick} />]);
  if (count !== null) facts.push(["tests", <Tag id={count} film={film} onPick={onPick} />]);
  for (const { to, name, label } of links) {
    facts.push([
      name === "" ? "to" : name,
      <>
        {to === null ? "open" : <Tag id={to} film={film} onPick={onPick} />}
        <p class="aside">
          <Marked text={label} pattern={pattern} />
        </p>
      </>,
    ]);
  }
  return facts;
}

function Tracks({ component, film, pattern, watch }: Props & { component: Component }): ComponentChildren {
  const { tag, tracks } = component;
  const watchButton = (name: string, track: number | null) =>
    hasMedia(film) && (
      <WatchButton
        name={name}
        watch={() => {
          watch({ tag, track });
        }}
      />
    );
  if (tracks.length === 0) return isFilm(component) && <p class="aside">no track {watchButton(tag, null)}</p>;
  return tracks.map((segments, track) => (
    <div key={track}>
      <p class="aside">
        track {track + 1} {watchButton(`track ${track + 1}`, track)}
      </p>
      <Subtitles segments={segments} pattern={pattern} />
    </div>
  ));
}

/** One component's card, with links to its neighbours, by which the keyboard can walk the graph. */
export function Details(props: Props): ComponentChildren {
  const { id, film, card, pattern, close } = props;
  const component = at(film.components, id);
  const { tag, noun, caption, place, tracks } = component;
  useLayoutEffect(() => {
    card.current?.scrollTo(0, 0);
    card.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, [tag, pattern]);
  return (
    <section class="details" aria-label="Selected" ref={card}>
      <header>
        <h2>
          {tag} <span class="aside">{noun}</span>
        </h2>
        <button class="quiet" aria-label="Deselect" onClick={close}>
          ×
        </button>
      </header>
      <PlaceLink place={place} />
      {!tracks.flat().some(({ subtitle }) => subtitle === caption) && (
        <p>
          <Marked text={caption} pattern={pattern} />
        </p>
      )}
      <Tracks component={component} {...props} />
      <Facts facts={factsOf(props)} />
    </section>
  );
}
