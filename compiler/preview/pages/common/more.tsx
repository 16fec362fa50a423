// A long list is drawn a part at a time, since tens of thousands of rows would freeze the page.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

const mostAddedAtOnce = 2000;

export interface Portion {
  /** How many elements to draw. */
  shown: number;
  hidden: number;
  showMore: () => void;
}

export function usePortion(total: number, shownAtFirst: number): Portion {
  const [most, setMost] = useState(shownAtFirst);
  return {
    shown: Math.min(total, most),
    hidden: Math.max(0, total - most),
    showMore: () => {
      setMost(most + mostAddedAtOnce);
    },
  };
}

/** The button that brings the rest of a list. `which` ends its label, as in "Show 12 more". */
export function ShowMore({ portion, which = "more" }: { portion: Portion; which?: string }): ComponentChildren {
  const { hidden, showMore } = portion;
  if (hidden === 0) return null;
  const count = (hidden > mostAddedAtOnce ? [mostAddedAtOnce, hidden] : [hidden]).map((n) => n.toLocaleString("en"));
  return (
    <button class="link more" onClick={showMore}>
      Show {count.join(" of ")} {which}
    </button>
  );
}
