// Directed graphs: laying them out, and drawing their arrows.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import { curveBasis, line } from "d3-shape";
import type { ComponentChildren, SVGAttributes } from "preact";

import { at, extent } from "./lists.ts";
import type { Box, Point } from "./pan_zoom.tsx";
import type { Size } from "./size.ts";
import { widthOf } from "./text.ts";

/** Between two nodes, by their indices. */
export interface Edge {
  from: number;
  to: number;
  label: string;
}

/** A node, or a cluster of nodes, and the index of the cluster that holds it. */
export interface Nested {
  parent?: number | null;
}

export interface Route {
  points: Point[];
  label: string;
  labelAt: Point;
}

export interface Layout extends Size {
  /** In the order that they were given, as the routes are. */
  boxes: Box[];
  routes: Route[];
  clusters: Box[];
}

/** dagre leaves room for a loop's label, beside or below its node, but gives points that do not touch that node. */
function loopFrom({ x, y, width, height }: Box, label: Point, isBeside: boolean): Point[] {
  const [edge, far] = isBeside ? [x + width, label.x] : [y + height, label.y];
  const middle = isBeside ? y + height / 2 : x + width / 2;
  const point = (out: number, across: number) =>
    isBeside ? { x: out, y: middle + across } : { x: middle + across, y: out };
  return [point(edge, -8), point(far, -22), point(far + 6, 0), point(far, 22), point(edge, 8)];
}

function boxOf({ x = 0, y = 0, width, height }: NodeLabel): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** For a graph of up to a few hundred nodes. */
export function layOut(
  nodes: (Size & Nested)[],
  edges: Edge[],
  direction: "TB" | "LR",
  clusters: Nested[] = [],
): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true, compound: clusters.length > 0 });
  graph.setGraph({ rankdir: direction, nodesep: 22, edgesep: 14, ranksep: direction === "TB" ? 26 : 36 });
  // dagre writes its results into these.
  const placed = nodes.map(({ width, height }): NodeLabel => ({ width, height }));
  const framed = clusters.map((): NodeLabel => ({ width: 0, height: 0 }));
  const routed = edges.map(({ from, to, label }): EdgeLabel =>
    label === "" && from !== to ? {} : { width: widthOf(label) + 8, height: 16, labelpos: "c" },
  );
  placed.forEach((node, index) => graph.setNode(`n${index}`, node));
  framed.forEach((cluster, index) => graph.setNode(`c${index}`, cluster));
  const nest = (name: string, { parent = null }: Nested) => {
    if (parent !== null) graph.setParent(name, `c${parent}`);
  };
  nodes.forEach((node, index) => {
    nest(`n${index}`, node);
  });
  clusters.forEach((cluster, index) => {
    nest(`c${index}`, cluster);
  });
  edges.forEach(({ from, to }, index) => graph.setEdge(`n${from}`, `n${to}`, at(routed, index), `e${index}`));
  layout(graph, { useDynamic: false });

  const boxes = placed.map(boxOf);
  const routes = routed.map(({ points = [], x = 0, y = 0 }, index) => {
    const [{ from, to, label }, labelAt] = [at(edges, index), { x, y }];
    return { points: from === to ? loopFrom(at(boxes, from), labelAt, direction === "TB") : points, label, labelAt };
  });
  const bends = routes.flatMap(({ points }) => points);
  return {
    boxes,
    routes,
    clusters: framed.map(boxOf),
    width: extent([graph.graph().width ?? 0, ...bends.map(({ x }) => x)])[1],
    height: extent([graph.graph().height ?? 0, ...bends.map(({ y }) => y)])[1],
  };
}

const curve = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
)
  .curve(curveBasis)
  .digits(1);

function headOf(points: Point[]): string {
  const [before, tip] = points.slice(-2);
  if (before === undefined || tip === undefined) return "";
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const barb = (turn: number) => `L${tip.x - 8 * Math.cos(angle + turn)},${tip.y - 8 * Math.sin(angle + turn)}`;
  return `M${tip.x},${tip.y}${barb(0.42)}${barb(-0.42)}Z`;
}

interface Props extends SVGAttributes<SVGGElement> {
  route: Route;
  /** The whole of a label that is cut short. */
  hint?: string;
}

export function Arrow({ route, hint, ...attributes }: Props): ComponentChildren {
  const path = curve(route.points) ?? "";
  const labelWidth = widthOf(route.label) + 6;
  return (
    <g {...attributes}>
      {hint !== undefined && <title>{hint}</title>}
      <path class="reach" d={path} />
      <path class="shaft" d={path} />
      <path class="head" d={headOf(route.points)} />
      {route.label !== "" && (
        <>
          <rect x={route.labelAt.x - labelWidth / 2} y={route.labelAt.y - 7} width={labelWidth} height={15} rx={4} />
          <text {...route.labelAt}>{route.label}</text>
        </>
      )}
    </g>
  );
}
