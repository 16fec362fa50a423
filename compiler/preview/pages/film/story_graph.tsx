import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

import { Arrow } from "../common/graph.tsx";
import { at } from "../common/lists.ts";
import { type Box, PanZoom, type Viewport } from "../common/pan_zoom.tsx";
import { pressable } from "../common/places.tsx";
import { classes, widthOf } from "../common/text.ts";
import type { Component } from "./data.ts";
import type { Atlas, Shape, Sheet } from "./sheets.ts";

/** Below this scale no text can be read, so none is drawn. */
const leastScaleForText = 0.3;

/** What stands out in the graph. The sets are of components. */
export interface Marks {
  current: number;
  selected: number | undefined;
  passed: Set<number>;
  /** By `wayKey`. */
  taken: Set<string>;
  deadEnds: Set<number>;
  matches: Set<number> | undefined;
}

export function wayKey(from: number, to: number | null): string {
  return `${from}>${String(to)}`;
}

interface Drawn {
  components: Component[];
  marks: Marks;
  /** A jump also has its component brought into view. */
  onPick: (component: number, isJump: boolean) => void;
}

function Badge({ text, box }: { text: string; box: Box }): ComponentChildren {
  const width = widthOf(text) * 0.85 + 12;
  return (
    <g class="badge" transform={`translate(${box.width - width / 2 + 6},-1)`}>
      <rect x={-width / 2} y={-7} width={width} height={14} rx={7} />
      <text>{text}</text>
    </g>
  );
}

function Node({ shape, box, components, marks, onPick }: Drawn & { shape: Shape; box: Box }): ComponentChildren {
  const { component: id, isJump, title, detail } = shape;
  const { width, height } = box;
  const transform = `translate(${box.x},${box.y})`;
  if (isJump || id === null) {
    const press =
      id === null
        ? {}
        : pressable(
            `Go to ${at(components, id).tag}`,
            () => {
              onPick(id, true);
            },
            false,
          );
    return (
      <g class="node jump" transform={transform} {...press}>
        <rect width={width} height={height} rx={height / 2} />
        <text class="soft" x={width / 2} y={height / 2}>
          {title}
        </text>
      </g>
    );
  }
  const { tag, noun, role, caption, ending, isUnreachable } = at(components, id);
  const badge = marks.deadEnds.has(id) ? "dead end" : isUnreachable ? "unreachable" : ending === null ? "" : "ending";
  const look = classes({
    node: true,
    [role]: true,
    unreachable: isUnreachable,
    "is-ending": badge === "ending",
    "dead-end": marks.deadEnds.has(id),
    passed: marks.passed.has(id),
    selected: marks.selected === id,
    match: marks.matches?.has(id) === true,
  });
  const radius = role === "controller" || role === "terminal" ? height / 2 : 6;
  return (
    <g
      class={look}
      transform={transform}
      aria-current={marks.current === id}
      {...pressable(
        `${noun} ${tag}${badge === "" ? "" : `, ${badge}`}`,
        () => {
          onPick(id, false);
        },
        false,
      )}
    >
      <title>{`${noun} ${tag}\n${caption}`.trim()}</title>
      {marks.current === id && (
        <rect class="glow" x={-5} y={-5} width={width + 10} height={height + 10} rx={radius + 5} />
      )}
      <rect width={width} height={height} rx={radius} />
      <text class="bold" x={width / 2} y={14}>
        {title}
      </text>
      {detail !== "" && (
        <text class="soft" x={width / 2} y={31}>
          {detail}
        </text>
      )}
      {badge !== "" && <Badge text={badge} box={box} />}
    </g>
  );
}

function SheetDrawing({ sheet, ...drawn }: Drawn & { sheet: Sheet }): ComponentChildren {
  const { marks, onPick } = drawn;
  // Panning then changes nothing but one transform.
  return useMemo(
    () => (
      <g transform={`translate(${sheet.x},${sheet.y})`}>
        {sheet.ways.map(({ from, to }, index) => (
          <Arrow
            key={index}
            route={at(sheet.layout.routes, index)}
            onClick={() => {
              onPick(from, false);
            }}
            class={classes({ arrow: true, taken: marks.taken.has(wayKey(from, to)) })}
          />
        ))}
        {sheet.shapes.map((shape, index) => (
          <Node key={index} shape={shape} box={at(sheet.layout.boxes, index)} {...drawn} />
        ))}
      </g>
    ),
    [sheet, marks, onPick],
  );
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

/** Its children stand beside the legend. */
export function StoryGraph({
  atlas,
  viewport,
  children,
  ...drawn
}: Drawn & { atlas: Atlas; viewport: Viewport; children: ComponentChildren }): ComponentChildren {
  const look = classes({ far: viewport.transform.k < leastScaleForText, searching: drawn.marks.matches !== undefined });
  return (
    <PanZoom
      viewport={viewport}
      label="Story graph"
      legend={
        <>
          {children}
          <Legend />
        </>
      }
    >
      <g class={look} transform={viewport.transform.toString()}>
        {atlas.sheets.map(
          (sheet, index) => viewport.isInView(sheet) && <SheetDrawing key={index} sheet={sheet} {...drawn} />,
        )}
      </g>
    </PanZoom>
  );
}
