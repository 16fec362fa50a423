import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { at, clamp, countUntil, range } from "../common/lists.ts";
import { Panel } from "../common/panel.tsx";
import { placeText, usePlaces } from "../common/places.tsx";
import { classes, counted } from "../common/text.ts";
import { useRows } from "../common/virtual_rows.tsx";
import { Chooser } from "./chooser.tsx";
import type { Log, Saying } from "./data.ts";

const kinds = [
  { name: "", title: "Everything" },
  { name: "state", title: "States" },
  { name: "event", title: "Events" },
  { name: "call", title: "Calls and sends" },
  { name: "print", title: "Prints" },
] as const;

/** Traps and failures are too important to be hidden with a kind of line. */
function isOfKind({ kind }: Saying, wanted: string): boolean {
  return wanted === "" || kind === wanted || kind === "trap" || kind === "failure";
}

/** "Grunt 2" comes before "Grunt 10". */
const byName = new Intl.Collator("en", { numeric: true });

interface Props {
  log: Log;
  tick: number;
  /** Goes to a line's tick, and to whoever it is about. */
  onPick: (tick: number, name: string) => void;
}

/**
 * The whole trace, with the lines of the current tick marked and kept in view. Tab stops once here: the arrows choose a
 * line, and Enter does what a click does.
 */
export function LogPanel({ log, tick, onPick }: Props): ComponentChildren {
  const { sources, reveal } = usePlaces();
  const id = useId();
  const [wantedName, setName] = useState("");
  const [kind, setKind] = useState("");
  const speaker = log.names.indexOf(wantedName);
  const speakers = useMemo(
    () => [{ name: "", title: "Everybody" }, ...log.names.toSorted(byName.compare).map((name) => ({ name }))],
    [log],
  );
  const sayingOf = (entry: number) => at(log.sayings, at(log.lines, entry));
  const entries = useMemo(
    () =>
      range(log.ticks.length).filter(
        (entry) => (speaker < 0 || log.speakers[entry] === speaker) && isOfKind(sayingOf(entry), kind),
      ),
    [log, speaker, kind],
  );
  const rows = useRows(entries.length);
  const tickOf = (entry: number) => at(log.ticks, entry);
  const [choice, setChoice] = useState({ entries, row: -1 });
  const chosen = choice.entries === entries ? choice.row : -1;
  const [firstNow, firstLater] = [countUntil(entries, tick - 1, tickOf), countUntil(entries, tick, tickOf)];
  useLayoutEffect(() => {
    if (firstNow <= chosen && chosen < firstLater) return;
    setChoice({ entries, row: -1 });
    rows.bringIntoView(Math.min(firstNow, firstLater - 1), firstLater - 1);
  }, [entries, tick]);

  const choose = (row: number) => {
    setChoice({ entries, row });
    rows.bringIntoView(row);
  };
  const pick = (row: number) => {
    const entry = at(entries, row);
    choose(row);
    onPick(tickOf(entry), at(log.names, at(log.speakers, entry)));
    reveal(sayingOf(entry).place);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { length } = entries;
    const steps: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -rows.pageLength,
      PageDown: rows.pageLength,
      Home: -length,
      End: length,
    };
    const step = steps[event.key];
    if (step !== undefined && length > 0)
      choose(clamp((chosen >= 0 ? chosen : step > 0 ? firstNow - 1 : firstLater) + step, 0, length - 1));
    else if (event.key === "Enter" && chosen >= 0) pick(chosen);
    else return;
    event.preventDefault();
  };

  const drawRow = (row: number) => {
    const entry = at(entries, row);
    const { kind: look, text, place } = sayingOf(entry);
    return (
      <div
        key={entry}
        id={`${id}-${row}`}
        role="option"
        class={classes({ entry: true, [`is-${look}`]: true, later: row >= firstLater })}
        title={text}
        aria-selected={row === chosen}
        aria-current={tickOf(entry) === tick}
        aria-posinset={row + 1}
        aria-setsize={entries.length}
        onClick={() => {
          pick(row);
        }}
      >
        <span class="tick">{tickOf(entry)}</span> <b>{at(log.names, at(log.speakers, entry))}</b>{" "}
        <span class="text">{text}</span> <span class="where">{placeText(sources, place)}</span>
      </div>
    );
  };
  const tools = (
    <>
      <span class="aside count">{counted(entries.length, "line")}</span>
      <Chooser label="Whose lines" among={speakers} chosen={speaker < 0 ? "" : wantedName} choose={setName} />
      <Chooser label="Which lines" among={kinds} chosen={kind} choose={setKind} />
    </>
  );
  return (
    <Panel title="Log" class="log" tools={tools}>
      <div
        class="entries"
        ref={rows.box}
        role="listbox"
        aria-label="Trace"
        aria-activedescendant={chosen < 0 ? undefined : `${id}-${chosen}`}
        tabIndex={0}
        style={{ "--tick-width": `${String(log.ticks.at(-1) ?? 0).length}ch` }}
        onScroll={rows.onScroll}
        onKeyDown={onKeyDown}
      >
        {rows.draw(drawRow)}
      </div>
    </Panel>
  );
}
