// The names and lines that lead to a component in the graph, or to its source.
import type { ComponentChildren } from "preact";

import { at } from "../common/lists.ts";
import { ShowMore, usePortion } from "../common/more.tsx";
import { usePlaces } from "../common/places.tsx";
import { Message } from "../common/problems.tsx";
import type { Film, Segment } from "./data.ts";
import { Marked } from "./search.tsx";

const namedAtFirst = 40;

export interface Linking {
  film: Film;
  onPick: (component: number) => void;
}

export function Tag({
  id,
  film,
  onPick,
  tabIndex = 0,
}: Linking & { id: number; tabIndex?: number }): ComponentChildren {
  return (
    <button
      class="link"
      tabIndex={tabIndex}
      onClick={() => {
        onPick(id);
      }}
    >
      {at(film.components, id).tag}
    </button>
  );
}

export function Tags({ ids, film, onPick }: Linking & { ids: number[] }): ComponentChildren {
  const portion = usePortion(ids.length, namedAtFirst);
  return (
    <span class="tags">
      {ids.slice(0, portion.shown).map((id, index) => (
        <Tag key={index} id={id} film={film} onPick={onPick} />
      ))}
      <ShowMore portion={portion} />
    </span>
  );
}

/** One of gfc's messages, with a link for each tag in it. */
export function StoryMessage({ text, film, onPick }: Linking & { text: string }): ComponentChildren {
  const drawName = (name: string) => {
    const id = film.components.findIndex(({ tag }) => tag === name);
    return id < 0 ? name : <Tag id={id} film={film} onPick={onPick} />;
  };
  return <Message text={text} drawName={drawName} />;
}

export function Subtitles({
  segments,
  pattern,
}: {
  segments: Segment[];
  pattern?: RegExp | undefined;
}): ComponentChildren {
  const { reveal } = usePlaces();
  return segments
    .filter(({ subtitle }) => subtitle !== "")
    .map(({ frames, subtitle, place }, index) => (
      <button
        key={index}
        class="subtitle"
        tabIndex={-1}
        title={`frames ${frames.join("–")}`}
        onClick={() => {
          reveal(place);
        }}
      >
        <Marked text={subtitle} pattern={pattern} />
      </button>
    ));
}

/** Puts a film on the screen. */
export function WatchButton({
  name,
  watch,
  tabIndex = 0,
}: {
  name: string;
  watch: () => void;
  tabIndex?: number;
}): ComponentChildren {
  return (
    <button class="link watch" aria-label={`Watch ${name}`} tabIndex={tabIndex} onClick={watch}>
      watch
    </button>
  );
}
