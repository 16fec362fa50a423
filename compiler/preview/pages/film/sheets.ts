// Lays a story out. Layered layout takes far more than linear time, and a long story would be a thread, so a large
// film is cut into sheets that stand side by side, as a large drawing is. A link that would go far ends in a jump.
import { groups } from "d3-array";

import { type Edge, type Layout, layOut } from "../common/graph.tsx";
import { at, extent } from "../common/lists.ts";
import type { Box } from "../common/pan_zoom.tsx";
import type { Size } from "../common/size.ts";
import { boldFont, shortened, shortenedName, widthOf } from "../common/text.ts";
import type { Component } from "./data.ts";

/** In components and links together. */
const mostOnOneSheet = 300;
const mostOnEachOfSeveral = 150;
/** How many components a sheet's links may pass, in all. */
const spanBudget = 700;
/** Links back to a hub that has this many end in jumps, or else they would cut across the whole story. */
const leastReturnsToHub = 3;
const sheetGap = 90;
const widestText = 150;

/** A component, or a jump to one. A jump to nowhere is an open link. */
export interface Shape extends Size {
  component: number | null;
  isJump: boolean;
  title: string;
  detail: string;
}

/** All of a component's links to one other. */
export interface Way {
  from: number;
  to: number | null;
  names: string;
}

export interface Sheet extends Box {
  shapes: Shape[];
  ways: Way[];
  /** From the sheet's own corner. */
  layout: Layout;
}

export interface Atlas {
  sheets: Sheet[];
  bounds: Box;
  /** By component. */
  boxes: Map<number, Box>;
}

/** Each component comes before those that it leads on to, and runs of them stay together. */
function storyOrder(components: Component[]): number[] {
  const seen = new Set<number>();
  return components.flatMap((_, root) => {
    const finished: number[] = [];
    const stack: { id: number; left: number[] }[] = [];
    const enter = (id: number) => {
      if (seen.has(id)) return;
      seen.add(id);
      stack.push({ id, left: at(components, id).links.flatMap(({ to }) => to ?? []) });
    };
    enter(root);
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const next = top.left.pop();
      if (next !== undefined) enter(next);
      else finished.push(at(stack.splice(-1), 0).id);
    }
    return finished.reverse();
  });
}

/** "visit 1, 2, 5". */
function listed(names: string[]): string {
  const noun = /^\S+ (?=\d)/.exec(names[0] ?? "")?.[0] ?? "";
  return names.map((name, index) => (index > 0 && name.startsWith(noun) ? name.slice(noun.length) : name)).join(", ");
}

function waysFrom(from: number, { links }: Component): Way[] {
  return groups(links, ({ to }) => to).map(([to, all]) => ({ from, to, names: listed(all.map(({ name }) => name)) }));
}

function cutIntoSheets(order: number[], ways: Way[][]): number[][] {
  if (order.length + ways.flat().length <= mostOnOneSheet) return [order];
  const sheets: number[][] = [];
  let load = Infinity;
  for (const id of order) {
    if (load >= mostOnEachOfSeveral) {
      sheets.push([]);
      load = 0;
    }
    sheets.at(-1)?.push(id);
    load += 1 + at(ways, id).length;
  }
  return sheets;
}

function shapeOf(id: number, { tag, noun, role, caption }: Component): Shape {
  const title = shortenedName(tag, widestText, boldFont);
  const words = role === "film" && caption !== "" ? [caption] : [noun, caption].filter((word) => word !== "");
  const detail = role === "terminal" ? "" : shortened(words.join(" · "), widestText);
  const width = Math.ceil(Math.max(widthOf(title, boldFont), widthOf(detail))) + 28;
  return { component: id, isJump: false, title, detail, width, height: detail === "" ? 28 : 44 };
}

function jumpTo(id: number | null, components: Component[]): Shape {
  const title = id === null ? "open link" : `→ ${shortenedName(at(components, id).tag, widestText)}`;
  return { component: id, isJump: true, title, detail: "", width: Math.ceil(widthOf(title)) + 20, height: 22 };
}

/** By the sizes and edges that they were made from. An edit changes few sheets. */
let recentLayouts = new Map<string, Layout>();

function planSheet(members: number[], ways: Way[], components: Component[]): { shapes: Shape[]; edges: Edge[] } {
  const indices = new Map<number | null, number>(members.map((id, index) => [id, index]));
  const spanOf = ({ from, to }: Way) => Math.abs((indices.get(to) ?? Infinity) - (indices.get(from) ?? 0));
  const isReturn = ({ from, to }: Way) => (indices.get(to) ?? Infinity) < (indices.get(from) ?? 0);
  const returns = ways.filter(isReturn);
  const isHub = (id: number | null) => returns.filter(({ to }) => to === id).length >= leastReturnsToHub;
  let spent = 0;
  const direct = new Set(
    ways
      .filter((way) => indices.has(way.to) && !(isReturn(way) && isHub(way.to)))
      .sort((a, b) => spanOf(a) - spanOf(b))
      .filter((way) => (spent += spanOf(way)) <= spanBudget),
  );
  const shapes = members.map((id) => shapeOf(id, at(components, id)));
  const edges = ways.map((way) => ({
    from: indices.get(way.from) ?? 0,
    to: direct.has(way) ? (indices.get(way.to) ?? 0) : shapes.push(jumpTo(way.to, components)) - 1,
    label: shortened(way.names, widestText),
  }));
  return { shapes, edges };
}

export function atlasOf(components: Component[]): Atlas {
  const allWays = components.map((component, id) => waysFrom(id, component));
  const layouts = new Map<string, Layout>();
  const boxes = new Map<number, Box>();
  let x = 0;
  const sheets = cutIntoSheets(storyOrder(components), allWays).map((members): Sheet => {
    const ways = members.flatMap((id) => at(allWays, id));
    const { shapes, edges } = planSheet(members, ways, components);
    const key = JSON.stringify([shapes.map(({ width, height }) => [width, height]), edges]);
    const layout = recentLayouts.get(key) ?? layOut(shapes, edges, "TB");
    layouts.set(key, layout);
    members.forEach((id, index) => boxes.set(id, { ...at(layout.boxes, index), x: x + at(layout.boxes, index).x }));
    const sheet = { x, y: 0, width: layout.width, height: layout.height, shapes, ways, layout };
    x += layout.width + sheetGap;
    return sheet;
  });
  recentLayouts = layouts;
  const [, height] = extent(sheets.map((sheet) => sheet.height));
  return { sheets, boxes, bounds: { x: 0, y: 0, width: x - sheetGap, height } };
}
