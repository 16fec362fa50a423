import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { at, countUntil } from "../common/lists.ts";
import { Facts, Panel } from "../common/panel.tsx";
import { usePlaces } from "../common/places.tsx";
import type { Clock } from "../common/transport.tsx";
import { type Body, type Replay, valueAt } from "./data.ts";
import { colourOf, type Figure, type Moment } from "./moment.ts";

const mostListed = 100;

interface Props {
  replay: Replay;
  moment: Moment;
  clock: Clock;
  selected: number;
  onPick: (body: number) => void;
}

/** Its variables, and the arguments of the state that it is in. */
function factsOf({ variables }: Body, { state }: Figure, tick: number): [string, string | undefined][] {
  return variables
    .filter(({ name }) => !name.includes(".") || name.startsWith(`${state}.`))
    .map(({ name, value }) => [name, valueAt(value, tick)]);
}

/** Everybody's state, and the variables of the one who is selected. */
export function Roster({ replay, moment, clock, selected, onPick }: Props): ComponentChildren {
  return (
    <Panel title="Who is here" class="roster">
      <ul class="rows">
        {moment.figures.map(
          (figure, body) =>
            figure.isHere &&
            (body < mostListed || body === selected || figure.isPlayer) && (
              <li key={body}>
                <button
                  class="row"
                  aria-current={body === selected}
                  onClick={() => {
                    onPick(body);
                  }}
                >
                  <i class="dot" style={{ background: colourOf(figure) }} />
                  <span>{figure.name}</span> <b>{figure.doing}</b>{" "}
                  {replay.walls !== null && <span class="aside end">health {figure.health}</span>}
                </button>
                {body === selected && <Facts facts={factsOf(at(replay.bodies, body), figure, clock.now)} />}
              </li>
            ),
        )}
      </ul>
    </Panel>
  );
}

/** The changes of state, events and prints so far. */
export function Log({ replay: { log, bodies }, clock }: Props): ComponentChildren {
  const { reveal } = usePlaces();
  const list = useRef<HTMLOListElement>(null);
  const count = countUntil(log, clock.now, ({ tick }) => tick);
  const first = Math.max(0, count - mostListed);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [count]);
  return (
    <Panel title="Log" class="log">
      <ol class="rows" ref={list}>
        {log.slice(first, count).map(({ tick, body, text, place }, index) => (
          <li key={first + index}>
            <button
              class="row"
              title={text}
              onClick={() => {
                reveal(place);
              }}
            >
              <span class="aside tick">{tick}</span>{" "}
              <span>
                <b>{at(bodies, body).name}</b> {text}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
