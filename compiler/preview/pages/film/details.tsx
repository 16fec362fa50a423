import type { ComponentChildren } from "preact";

import { at } from "../common/lists.ts";
import { Facts, Panel } from "../common/panel.tsx";
import { PlaceLink } from "../common/places.tsx";
import { Message } from "../common/problems.tsx";
import type { Fault, Film } from "./data.ts";
import { Subtitles } from "./playing.tsx";

const mostNamed = 40;

interface Props {
  film: Film;
  onPick: (component: number) => void;
}

function Tags({ ids, film, onPick }: Props & { ids: number[] }): ComponentChildren {
  return (
    <span class="tags">
      {ids.slice(0, mostNamed).map((id, index) => (
        <button
          key={index}
          class="link"
          onClick={() => {
            onPick(id);
          }}
        >
          {at(film.components, id).tag}
        </button>
      ))}
      {ids.length > mostNamed && <span class="aside">and {ids.length - mostNamed} more</span>}
    </span>
  );
}

/** One component, with links to its neighbours, by which the keyboard can walk the graph. */
export function Details({ id, close, ...props }: Props & { id: number; close: () => void }): ComponentChildren {
  const { components } = props.film;
  const { tag, noun, place, links, count, tracks } = at(components, id);
  const sources = components.flatMap((other, from) => (other.links.some(({ to }) => to === id) ? [from] : []));
  const facts: [string, ComponentChildren][] = links.map(({ to, name }) => [
    name === "" ? "to" : name,
    to === null ? "open" : <Tags ids={[to]} {...props} />,
  ]);
  if (count !== null) facts.unshift(["tests", <Tags ids={[count]} {...props} />]);
  if (sources.length > 0) facts.unshift(["from", <Tags ids={sources} {...props} />]);
  return (
    <section class="details" aria-label="Selected">
      <header>
        <h2>
          {tag} <span class="aside">{noun}</span>
        </h2>
        <button class="quiet" aria-label="Deselect" onClick={close}>
          ×
        </button>
      </header>
      <PlaceLink place={place} />
      <Subtitles segments={tracks.flat().filter(({ subtitle }) => subtitle !== "")} />
      <Facts facts={facts} />
    </section>
  );
}

/** What story analysis found. */
export function Findings({ showFault, ...props }: Props & { showFault: (fault: Fault) => void }): ComponentChildren {
  const { faults, components } = props.film;
  const unreachable = components.flatMap(({ isUnreachable }, id) => (isUnreachable ? [id] : []));
  if (faults.length === 0 && unreachable.length === 0) return null;
  return (
    <Panel title="Faults" class="findings">
      <ul tabIndex={-1}>
        {faults.map((fault, index) => (
          <li key={index} class="error">
            <Message text={`${fault.summary.charAt(0).toUpperCase()}${fault.summary.slice(1)}.`} />{" "}
            <button
              class="link"
              onClick={() => {
                showFault(fault);
              }}
            >
              {fault.playthrough === null ? "Show where" : "Show the playthrough"}
            </button>
          </li>
        ))}
        {unreachable.length > 0 && (
          <li class="warning">
            No playthrough reaches <Tags ids={unreachable} {...props} />
          </li>
        )}
      </ul>
    </Panel>
  );
}
