import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { at } from "../common/lists.ts";
import { middleOf, useViewport } from "../common/pan_zoom.tsx";
import { usePlaces } from "../common/places.tsx";
import { startPage } from "../common/shell.tsx";
import type { Fault, Film, Playthrough } from "./data.ts";
import { Details } from "./details.tsx";
import { Faults } from "./findings.tsx";
import { screen, type Screening } from "./player.ts";
import { Playing } from "./playing.tsx";
import { Screen, type Showing } from "./screen.tsx";
import { patternFor, search, SearchBox } from "./search.tsx";
import { atlasOf } from "./sheets.ts";
import { type Marks, StoryGraph, wayKey } from "./story_graph.tsx";
import { type Cue, hasMedia, latestCue } from "./takes.ts";
import "./style.css";
import "./screen.css";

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
    deadEnds: new Set(film.faults.flatMap(({ components, isDeadEnd }) => (isDeadEnd ? components : []))),
    matches: matches && new Set(matches),
  };
}

/** A playthrough, and how it came about. */
interface Request {
  playthrough: Playthrough;
  /** The viewer has just made its last choice, so what follows is played on the screen. */
  isChoice?: boolean;
  /** The component to bring into view, if not the one at which it stops. */
  focus?: number | undefined;
}

/** A playthrough stops where its fault becomes certain, which can be far from the fault itself. */
function requestFor(film: Film, fault: Fault | undefined): Request {
  return { playthrough: fault?.playthrough ?? { rating: film.ratings, choices: [] }, focus: fault?.components[0] };
}

function FilmPage({ view: film }: { view: Film }): ComponentChildren {
  const { components } = film;
  const { reveal } = usePlaces();
  const atlas = useMemo(() => atlasOf(components), [film]);
  const viewport = useViewport(atlas.bounds, { margin: 24 });
  const [request, setRequest] = useState(() =>
    requestFor(
      film,
      film.faults.find(({ isDeadEnd }) => isDeadEnd),
    ),
  );
  const screening = useMemo(() => screen(film, request.playthrough), [film, request]);
  // What the reader has asked to watch gives way to the next playthrough, but outlasts an edit.
  const [watched, setWatched] = useState<(Showing & { during: Request }) | undefined>(undefined);
  const latest = useMemo(
    () => ({ cue: latestCue(film, screening), startsPlaying: request.isChoice === true }),
    [request],
  );
  const watch = (cue: Cue) => {
    setWatched({ cue, startsPlaying: true, during: request });
  };
  const [selection, select] = useState({ tag: "" });
  const selected = useMemo(() => components.findIndex(({ tag }) => tag === selection.tag), [film, selection]);
  const [query, setQuery] = useState("");
  const pattern = useMemo(() => patternFor(query), [query]);
  const matches = useMemo(() => pattern && search(components, pattern), [film, pattern]);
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
    bringIntoView.current(request.focus ?? screening.at);
  }, [request, viewport.size.width > 0]);
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const box = atlas.boxes.get(selected);
    if (box !== undefined && card.current !== null) viewport.uncover(box, card.current);
  }, [selection, viewport.size]);

  const find = (component: number) => {
    select({ tag: at(components, component).tag });
    bringIntoView.current(component);
  };
  const pick = useCallback(
    (component: number, isFar = true) => {
      select({ tag: at(components, component).tag });
      if (isFar) bringIntoView.current(component);
      reveal(at(components, component).place);
    },
    [film, reveal],
  );
  const showFault = (fault: Fault) => {
    if (fault.playthrough !== null) setRequest(requestFor(film, fault));
    else pick(at(fault.components, 0));
  };
  const play = (playthrough: Playthrough, isChoice = false) => {
    setRequest({ playthrough, isChoice });
  };

  return (
    <div class="split story">
      <div class="drawing">
        <StoryGraph atlas={atlas} viewport={viewport} components={components} marks={marks} onPick={pick}>
          <SearchBox query={query} setQuery={setQuery} matches={matches} onFound={find} />
        </StoryGraph>
        {selected >= 0 && (
          <Details
            film={film}
            id={selected}
            card={card}
            pattern={pattern}
            watch={watch}
            onPick={pick}
            close={() => {
              select({ tag: "" });
            }}
          />
        )}
      </div>
      {hasMedia(film) && (
        <Screen
          film={film}
          screening={screening}
          showing={watched?.during === request ? watched : latest}
          watch={watch}
        />
      )}
      <div class="side">
        <Faults film={film} onPick={pick} showFault={showFault} />
        <Playing
          film={film}
          screening={screening}
          playthrough={request.playthrough}
          play={play}
          watch={watch}
          onPick={pick}
        />
      </div>
    </div>
  );
}

startPage("film", FilmPage);
