import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Source } from "./data.ts";
import { classes } from "./text.ts";
import { rowHeight, useRows } from "./virtual_rows.tsx";

interface Props {
  source: Source;
  /** It is marked, and kept in view. */
  line: number | undefined;
  onPick?: (line: number) => void;
}

/** A source's text, of any length. */
export function Listing({ source, line, onPick }: Props): ComponentChildren {
  const rows = useRows(source.lines.length - (source.lines.at(-1) === "" && line !== source.lines.length ? 1 : 0));
  useLayoutEffect(() => {
    if (rows.box.current === null || line === undefined || rows.isInView(line - 1)) return;
    rows.scrollTo(line - 1 - rows.box.current.clientHeight / rowHeight / 3);
  }, [source, line]);

  return (
    <div class="listing" ref={rows.box} role="group" aria-label={source.name} tabIndex={0} onScroll={rows.onScroll}>
      {rows.draw((index) => (
        <div
          key={index}
          class={classes({ line: true, pickable: onPick !== undefined })}
          aria-current={index + 1 === line}
          onClick={() => onPick?.(index + 1)}
        >
          <span class="number">{index + 1}</span>
          <span class="code">{source.lines[index]}</span>
        </div>
      ))}
    </div>
  );
}
