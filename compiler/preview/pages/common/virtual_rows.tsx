// A list of any length, of which only the rows near those in view exist.
import type { ComponentChildren, RefObject } from "preact";
import { useState } from "preact/hooks";

import { range } from "./lists.ts";
import { useSize } from "./size.ts";

export const rowHeight = 20;
const spareRows = 20;
/** Browsers limit an element's height. A longer list moves by more than a pixel for each that its box scrolls. */
const greatestHeight = 8_000_000;

export interface Rows {
  /** For the element that scrolls, with `onScroll`. */
  box: RefObject<HTMLDivElement | null>;
  onScroll: () => void;
  /** The box's content. Each row must be `rowHeight` high. */
  draw: (rowAt: (index: number) => ComponentChildren) => ComponentChildren;
  /** How many rows fit in the box. */
  pageLength: number;
  isInView: (index: number) => boolean;
  /** Puts this row at the top. The index may have a fraction. */
  scrollTo: (index: number) => void;
  /** Scrolls no farther than it must to show the rows from `first` to `last`, or as many as fit from `first` on. */
  bringIntoView: (first: number, last?: number) => void;
}

export function useRows(count: number): Rows {
  const [box, { height }] = useSize<HTMLDivElement>();
  const [scrolled, setScrolled] = useState(0);
  const contentHeight = Math.min(count * rowHeight, greatestHeight);
  const gearing = contentHeight < greatestHeight ? 1 : (count * rowHeight - height) / (contentHeight - height);
  const rowAtTop = (scrollTop = box.current?.scrollTop ?? 0) => (scrollTop * gearing) / rowHeight;
  const rowsInBox = () => (box.current?.clientHeight ?? 0) / rowHeight;
  const onScroll = () => {
    setScrolled(box.current?.scrollTop ?? 0);
  };
  const scrollTo = (index: number) => {
    if (box.current !== null) box.current.scrollTop = (index * rowHeight) / gearing;
    onScroll();
  };
  return {
    box,
    onScroll,
    draw: (rowAt) => {
      // A list that has just shrunk is drawn before its box has scrolled back.
      const scrollTop = Math.min(scrolled, Math.max(0, contentHeight - height));
      const first = Math.max(0, Math.floor(rowAtTop(scrollTop)) - spareRows);
      const drawn = Math.min(count - first, Math.ceil(height / rowHeight) + 2 * spareRows);
      const top = scrollTop + (first - rowAtTop(scrollTop)) * rowHeight;
      return (
        <div class="virtual" style={{ height: `${contentHeight}px`, lineHeight: `${rowHeight}px` }}>
          <div style={{ top: `${top}px` }}>{range(drawn).map((index) => rowAt(first + index))}</div>
        </div>
      );
    },
    pageLength: Math.max(1, Math.floor(height / rowHeight)),
    isInView: (index) => rowAtTop() <= index && index + 1 <= rowAtTop() + rowsInBox(),
    scrollTo,
    bringIntoView: (first, last = first) => {
      scrollTo(Math.min(first, Math.max(rowAtTop(), last + 1 - rowsInBox())));
    },
  };
}
