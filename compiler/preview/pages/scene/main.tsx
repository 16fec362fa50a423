import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { extent } from "../common/lists.ts";
import { type Box, useViewport } from "../common/pan_zoom.tsx";
import { usePlaces } from "../common/places.tsx";
import { startPage } from "../common/shell.tsx";
import type { Location } from "./data.ts";
import { Contents, StagePanel } from "./panels.tsx";
import { Plan } from "./plan.tsx";
import { type Answers, mergeStage } from "./player.ts";
import { type Layer, layers, onPlan, type Thing, thingsOf } from "./things.ts";
import "./style.css";

const smallestRoom = 100;
/** Nothing in a room is so far off, and a number near the greatest would overflow. */
const farthest = 1e9;

function boundsOf(location: Location): Box {
  const { entries } = mergeStage(location, location.timeblock, new Map());
  const corners = thingsOf(entries).flatMap(({ area }) =>
    area === undefined ? [] : [area, { x: area.x + area.width, y: area.y + area.height }],
  );
  const points = [...location.landmarks.map(([x, z]) => onPlan(x, z)), ...corners].filter(
    ({ x, y }) => Math.hypot(x, y) < farthest,
  );
  const [[left, right], [top, bottom]] = [extent(points.map(({ x }) => x)), extent(points.map(({ y }) => y))];
  const [width, height] = [Math.max(right - left, smallestRoom), Math.max(bottom - top, smallestRoom)];
  return { x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height };
}

function ScenePage({ view: location }: { view: Location }): ComponentChildren {
  const { sources, reveal } = usePlaces();
  const viewport = useViewport(
    useMemo(() => boundsOf(location), [location]),
    { margin: 56, mostFittedScale: 8 },
  );
  const [chosen, setTimeblock] = useState(location.timeblock);
  const timeblock = location.timeblocks.includes(chosen) ? chosen : chosen && location.timeblock;
  const [answers, setAnswers] = useState<Answers>(new Map());
  const { entries, calls } = useMemo(() => mergeStage(location, timeblock, answers), [location, timeblock, answers]);
  const things = useMemo(() => thingsOf(entries), [entries]);
  const [hidden, setHidden] = useState<(Layer | undefined)[]>([]);
  const [selectedId, select] = useState("");
  const selected = things.find(({ id }) => id === selectedId);
  useEffect(
    () => document.querySelector(".contents li:has(.facts)")?.scrollIntoView({ block: "nearest" }),
    [selectedId],
  );

  const pick = ({ id, entry }: Thing) => {
    select(id);
    reveal([sources.findIndex(({ name }) => name === entry.file), entry.line]);
  };
  const contents = useMemo(() => <Contents things={things} selected={selected} onPick={pick} />, [things, selected]);
  const toggle = (layer: Layer) => () => {
    setHidden(hidden.includes(layer) ? hidden.filter((other) => other !== layer) : [...hidden, layer]);
  };
  const legend = (
    <div class="legend" role="group" aria-label="Layers">
      {layers.map((layer) => (
        <label key={layer} class={layer}>
          <input type="checkbox" checked={!hidden.includes(layer)} onChange={toggle(layer)} />
          {layer}
        </label>
      ))}
    </div>
  );
  return (
    <div class="split">
      <Plan
        viewport={viewport}
        things={things.filter(({ layer }) => !hidden.includes(layer))}
        selected={selected}
        onPick={pick}
        legend={legend}
      />
      <div class="side">
        <StagePanel {...{ location, timeblock, setTimeblock, calls, answers, setAnswers }} />
        <div class="inventory">{contents}</div>
      </div>
    </div>
  );
}

startPage("scene", ScenePage);
