import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Source } from "./data.ts";
import { useSize } from "./size.ts";
import { classes } from "./text.ts";

const lineHeight = 20;
const spareLines = 20;

interface Props {
  source: Source;
  /** It is marked, and kept in view. */
  line: number | undefined;
  onPick?: (line: number) => void;
}

/** A source's text. Only the lines near those in view exist, so it can be of any length. */
export function Listing({ source, line, onPick }: Props): ComponentChildren {
  const [box, { height }] = useSize<HTMLDivElement>();
  const [scrolled, setScrolled] = useState(0);
  const count = source.lines.length - (source.lines.at(-1) === "" && line !== source.lines.length ? 1 : 0);
  useLayoutEffect(() => {
    if (box.current === null || line === undefined) return;
    const top = (line - 1) * lineHeight;
    const { scrollTop, clientHeight } = box.current;
    if (top < scrollTop || top + lineHeight > scrollTop + clientHeight) box.current.scrollTop = top - clientHeight / 3;
    setScrolled(box.current.scrollTop);
  }, [source, line]);

  const first = Math.max(0, Math.floor(scrolled / lineHeight) - spareLines);
  const shown = source.lines.slice(first, Math.min(count, first + height / lineHeight + 2 * spareLines));
  return (
    <div
      class="listing"
      ref={box}
      role="group"
      aria-label={source.name}
      tabIndex={0}
      onScroll={(event) => {
        setScrolled(event.currentTarget.scrollTop);
      }}
    >
      <div
        style={{
          height: `${count * lineHeight}px`,
          paddingTop: `${first * lineHeight}px`,
          lineHeight: `${lineHeight}px`,
        }}
      >
        {shown.map((text, index) => {
          const number = first + index + 1;
          return (
            <div
              key={number}
              class={classes({ line: true, pickable: onPick !== undefined })}
              aria-current={number === line}
              onClick={() => onPick?.(number)}
            >
              <span class="number">{number}</span>
              <span class="code">{text}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
