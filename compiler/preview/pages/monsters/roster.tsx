import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { at } from "../common/lists.ts";
import { ShowMore, usePortion } from "../common/more.tsx";
import { arrowOf } from "../common/pan_zoom.tsx";
import { Facts, Panel } from "../common/panel.tsx";
import { counted } from "../common/text.ts";
import { type Body, type Replay, valueAt } from "./data.ts";
import { colourOf, type Figure, type Moment } from "./moment.ts";

const listedAtFirst = 200;

/** Its variables, and the arguments of the state that it is in. A hot reload can add a variable, or take one away. */
function factsOf({ variables }: Body, { state }: Figure, tick: number): [string, string][] {
  return variables.flatMap(({ name, value }): [string, string][] => {
    const text = valueAt(value, tick) ?? null;
    return text !== null && (!name.includes(".") || name.startsWith(`${state}.`)) ? [[name, text]] : [];
  });
}

interface Props {
  replay: Replay;
  moment: Moment;
  tick: number;
  selected: number;
  onPick: (body: number) => void;
}

/** Everybody's state, and the variables of the one who is selected. Tab stops once here, and the arrows do the rest. */
export function Roster({ replay, moment: { figures }, tick, selected, onPick }: Props): ComponentChildren {
  const list = useRef<HTMLUListElement>(null);
  const present = figures.flatMap(({ isHere }, body) => (isHere ? [body] : []));
  const portion = usePortion(present.length, listedAtFirst);
  const listed = present.filter(
    (body, index) => index < portion.shown || body === selected || at(figures, body).isPlayer,
  );
  const tabStop = listed.includes(selected) ? selected : listed[0];
  useLayoutEffect(() => {
    const [box, item] = [list.current, list.current?.querySelector<HTMLElement>("li:has([aria-current=true])")];
    if (!box || !item) return;
    const least = item.offsetTop + item.offsetHeight - box.clientHeight;
    box.scrollTop = Math.min(item.offsetTop, Math.max(box.scrollTop, least));
  }, [selected]);
  const onKeyDown = (event: KeyboardEvent) => {
    const rows = [...(list.current?.querySelectorAll<HTMLElement>("button.row") ?? [])];
    const step = arrowOf(event.key)?.y ?? 0;
    if (step === 0) return;
    event.preventDefault();
    rows[rows.findIndex((row) => row === event.target) + step]?.focus();
  };
  const count = (
    <span class="aside">{counted(present.filter((body) => !at(figures, body).isPlayer).length, "monster")}</span>
  );
  return (
    <Panel title="Who is here" class="roster" tools={count}>
      <ul class="rows" ref={list} onKeyDown={onKeyDown}>
        {listed.map((body) => {
          const figure = at(figures, body);
          return (
            <li key={body}>
              <button
                class="row"
                tabIndex={body === tabStop ? 0 : -1}
                aria-current={body === selected}
                onClick={() => {
                  onPick(body);
                }}
              >
                <i class="dot" style={{ background: colourOf(figure) }} />
                <span>{figure.name}</span> <b>{figure.doing}</b>{" "}
                {replay.walls !== null && <span class="aside end">health {figure.health}</span>}
              </button>
              {body === selected && <Facts facts={factsOf(at(replay.bodies, body), figure, tick)} />}
            </li>
          );
        })}
      </ul>
      <ShowMore portion={portion} />
    </Panel>
  );
}
