import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { Arrow, type Edge, layOut } from "../common/graph.tsx";
import { at } from "../common/lists.ts";
import { middleOf, Movable, useViewport, ZoomButtons } from "../common/pan_zoom.tsx";
import { Panel } from "../common/panel.tsx";
import { pressable, usePlaces } from "../common/places.tsx";
import { boldFont, classes, counted, shortened, widthOf } from "../common/text.ts";
import type { Monster, Transition } from "./data.ts";

const widestLabel = 190;
/** States and transitions together. Beyond it, layout would take many seconds, and nobody could read the result. */
const mostDrawn = 400;
const mostTabStops = 30;
/** A diagram that would have to be smaller than this to fit follows the current state instead. */
const leastFittedScale = 0.3;

function anyStateIn({ groups }: Monster, group: number | null): string {
  return group === null ? "any state" : `any in ${at(groups, group).name}`;
}

/** "idle to fight on hurt". */
export function nameOf(monster: Monster, { from, group, to, label }: Transition): string {
  const origin = from === null ? anyStateIn(monster, group) : at(monster.states, from).name;
  return `${origin} to ${at(monster.states, to).name} ${label}`.trim();
}

/**
 * After the states comes the dot that points at the start. Then, for each of `origins`, comes a node for any state of a
 * group or of the monster.
 */
function diagramOf(monster: Monster) {
  const { states, groups, transitions, start } = monster;
  const nodeOf = (name: string, parent: number | null) => ({
    width: Math.ceil(widthOf(name, boldFont)) + 30,
    height: 30,
    parent,
  });
  const origins = [...new Set(transitions.filter(({ from }) => from === null).map(({ group }) => group))];
  const nodes = [
    ...states.map(({ heading, group }) => nodeOf(heading, group)),
    { width: 10, height: 10 },
    ...origins.map((group) => nodeOf(anyStateIn(monster, group), group)),
  ];
  const edges: Edge[] = transitions.map(({ from, group, to, label }) => ({
    from: from ?? states.length + 1 + origins.indexOf(group),
    to,
    label: shortened(label, widestLabel),
  }));
  return { origins, ...layOut(nodes, [...edges, { from: states.length, to: start, label: "" }], "LR", groups) };
}

interface Props {
  monster: Monster;
  /** The state that a monster of this kind is in. */
  current: number | undefined;
  onArrow: (transition: Transition) => void;
  /** For the panel's header. */
  tools: ComponentChildren;
  /** They stand below the drawing. */
  children: ComponentChildren;
}

function Drawing({ monster, current, onArrow, tools, children }: Props): ComponentChildren {
  // The shapes are drawn again only when the state changes, but a press must know the tick.
  const pressArrow = useRef(onArrow);
  pressArrow.current = onArrow;
  const { reveal } = usePlaces();
  const { states, groups, transitions } = monster;
  const { origins, boxes, routes, clusters, width, height } = useMemo(() => diagramOf(monster), [monster]);
  const viewport = useViewport({ x: 0, y: 0, width, height }, { margin: 18 });
  const dot = at(boxes, states.length);
  useLayoutEffect(viewport.fit, [monster.name]);
  useLayoutEffect(() => {
    if (viewport.size.width === 0 || viewport.fittingScale >= leastFittedScale) return;
    viewport.centreOn(middleOf(at(boxes, current ?? monster.start)), viewport.isFitted() ? 1 : undefined);
  }, [monster.name, current, viewport.size.width > 0]);
  const shapes = useMemo(
    () => (
      <>
        {clusters.map(
          (box, index) =>
            box.width > 0 && (
              <g key={index} class="group">
                <rect {...box} rx={12} />
                <text class="halo soft" x={box.x + 12} y={box.y}>
                  {at(groups, index).name}
                </text>
              </g>
            ),
        )}
        {transitions.map((transition, index) => (
          <Arrow
            key={index}
            route={at(routes, index)}
            hint={transition.label}
            class={classes({ arrow: true, interrupts: transition.interrupts })}
            {...pressable(
              nameOf(monster, transition),
              () => {
                pressArrow.current(transition);
              },
              transitions.length <= mostTabStops,
            )}
          />
        ))}
        <Arrow route={at(routes, transitions.length)} class="arrow" />
        <circle class="origin" cx={dot.x + 5} cy={dot.y + 5} r={5} />
        {origins.map((group, index) => {
          const box = at(boxes, states.length + 1 + index);
          return (
            <g key={index} class="node any">
              <rect {...box} rx={15} />
              <text class="soft" x={box.x + box.width / 2} y={box.y + 15}>
                {anyStateIn(monster, group)}
              </text>
            </g>
          );
        })}
        {states.map(({ name, heading, isFinal, place }, index) => {
          const box = at(boxes, index);
          return (
            <g
              key={name}
              class="node state"
              aria-current={index === current}
              {...pressable(`state ${name}`, () => {
                reveal(place);
              })}
            >
              <rect {...box} rx={9} />
              {isFinal && <rect x={box.x + 3} y={box.y + 3} width={box.width - 6} height={box.height - 6} rx={6} />}
              <text class="bold" x={box.x + box.width / 2} y={box.y + 15}>
                {heading}
              </text>
            </g>
          );
        })}
      </>
    ),
    [monster, current],
  );
  return (
    <Panel
      title="States"
      class="states"
      tools={
        <>
          {tools}
          <ZoomButtons {...viewport} />
        </>
      }
    >
      <Movable viewport={viewport} label={`The states of ${monster.name}`}>
        <g transform={viewport.transform.toString()}>{shapes}</g>
      </Movable>
      {children}
    </Panel>
  );
}

/** The panel with a monster's states. */
export function Diagram(props: Props): ComponentChildren {
  const { states, transitions } = props.monster;
  if (states.length + transitions.length <= mostDrawn) return <Drawing {...props} />;
  return (
    <Panel title="States" class="states" tools={props.tools}>
      <p class="aside too-large">
        With {counted(states.length, "state")} and {counted(transitions.length, "transition")}, this diagram is too
        large to draw. <code>gfc dump --as dot</code> gives it to Graphviz.
      </p>
    </Panel>
  );
}
