import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { at } from "../common/lists.ts";
import { middleOf, useViewport } from "../common/pan_zoom.tsx";
import { usePlaces } from "../common/places.tsx";
import { startPage } from "../common/shell.tsx";
import type { Fault, Film, Playthrough } from "./data.ts";
import { Details, Findings } from "./details.tsx";
import { screen, type Screening } from "./player.ts";
import { Playing } from "./playing.tsx";
import { search, SearchBox } from "./search.tsx";
import { atlasOf } from "./sheets.ts";
import { type Marks, StoryGraph, wayKey } from "./story_graph.tsx";
import "./style.css";

const leastReadableScale = 0.62;
const readingScale = 0.8;

function marksOf(film: Film, screening: Screening, selected: number | undefined, matches?: number[]): Marks {
  const passages = screening.legs.flat();
  return {
    current: screening.at,
    selected,
    passed: new Set([screening.at, ...passages.map(({ component }) => component)]),
    taken: new Set(
      passages.map(({ component, link }) => wayKey(component, at(at(film.components, component).links, link).to)),
    ),
    deadEnds: new Set(film.faults.flatMap(({ components }) => components)),
    matches: matches && new Set(matches),
  };
}

function Legend(): ComponentChildren {
  const entries = { film: "film", choice: "choice", controller: "controller", taken: "played" };
  return (
    <ul class="legend" aria-label="Legend">
      {Object.entries(entries).map(([look, name]) => (
        <li key={look}>
          <i class={`dot ${look}`} />
          {name}
        </li>
      ))}
    </ul>
  );
}

function FilmPage({ view: film }: { view: Film }): ComponentChildren {
  const { components } = film;
  const { reveal } = usePlaces();
  const atlas = useMemo(() => atlasOf(components), [film]);
  const viewport = useViewport(atlas.bounds, { margin: 46 });
  const [wanted, play] = useState<Playthrough>(film.faults[0]?.playthrough ?? { rating: film.ratings, choices: [] });
  const screening = useMemo(() => screen(film, wanted), [film, wanted]);
  const [selectedTag, selectTag] = useState("");
  const selected = useMemo(() => components.map(({ tag }) => tag).indexOf(selectedTag), [film, selectedTag]);
  const [query, setQuery] = useState("");
  const matches = useMemo(() => search(components, query), [film, query]);
  const marks = useMemo(() => marksOf(film, screening, selected, matches), [screening, selected, matches]);

  const bringIntoView = useRef<(component: number) => void>(() => undefined);
  bringIntoView.current = (component) => {
    const box = atlas.boxes.get(component);
    const scaleNow = viewport.isFitted() ? viewport.fittingScale : viewport.transform.k;
    const isReadable = scaleNow >= leastReadableScale;
    if (box === undefined || viewport.size.width === 0 || (isReadable && viewport.isFitted())) return;
    const scale = isReadable ? scaleNow : readingScale;
    // Near the top of the story, there would be nothing to see above it.
    const leastY = (viewport.size.height / 2 - 56) / scale;
    const { x, y } = middleOf(box);
    viewport.centreOn({ x, y: Math.max(y, leastY) }, scale);
  };
  useLayoutEffect(() => {
    bringIntoView.current(screening.at);
  }, [wanted, viewport.size.width > 0]);

  const find = (component: number) => {
    selectTag(at(components, component).tag);
    bringIntoView.current(component);
  };
  const pick = useCallback(
    (component: number, isFar = true) => {
      selectTag(at(components, component).tag);
      if (isFar) bringIntoView.current(component);
      reveal(at(components, component).place);
    },
    [film, reveal],
  );
  const showFault = (fault: Fault) => {
    if (fault.playthrough !== null) play({ ...fault.playthrough });
    else pick(at(fault.components, 0));
  };
  // An edit, or another rating, may leave choices that no longer fit.
  const playthrough = { ...wanted, choices: wanted.choices.slice(0, screening.legs.length - 1) };

  return (
    <div class="split">
      <div class="drawing">
        <SearchBox query={query} setQuery={setQuery} matches={matches} onFound={find} />
        <StoryGraph atlas={atlas} viewport={viewport} components={components} marks={marks} onPick={pick} />
        <Legend />
        {selected >= 0 && (
          <Details
            film={film}
            id={selected}
            onPick={pick}
            close={() => {
              selectTag("");
            }}
          />
        )}
      </div>
      <div class="side">
        <Findings film={film} onPick={pick} showFault={showFault} />
        <Playing film={film} screening={screening} playthrough={playthrough} play={play} onPick={pick} />
      </div>
    </div>
  );
}

startPage("film", FilmPage);
