import { groups } from "d3-array";
import type { ComponentChildren } from "preact";

import { Facts, Panel } from "../common/panel.tsx";
import { classes } from "../common/text.ts";
import type { Location } from "./data.ts";
import type { Answers, Call } from "./player.ts";
import type { Thing } from "./things.ts";

interface StageProps {
  location: Location;
  timeblock: string;
  setTimeblock: (timeblock: string) => void;
  calls: Call[];
  answers: Answers;
  setAnswers: (answers: Answers) => void;
}

function Condition({ call, location, answers, setAnswers }: StageProps & { call: Call }): ComponentChildren {
  const known = location.functions.find(({ name }) => name.toLowerCase() === call.name.toLowerCase());
  const value = answers.get(call.key) ?? 0;
  const set = (answer: number) => {
    if (Number.isFinite(answer)) setAnswers(new Map(answers).set(call.key, answer));
  };
  return (
    <label class="condition" title={known?.meaning}>
      <code>{call.text}</code>
      {known?.isYesOrNo === true ? (
        <input
          type="checkbox"
          checked={value !== 0}
          onChange={(event) => {
            set(Number(event.currentTarget.checked));
          }}
        />
      ) : (
        <input
          type="number"
          min={known?.isCount === true ? 0 : undefined}
          defaultValue={value}
          onInput={(event) => {
            set(event.currentTarget.value === "" ? 0 : event.currentTarget.valueAsNumber);
          }}
        />
      )}
    </label>
  );
}

/** Chooses the stage: its timeblock, and what the game answers to its conditions. */
export function StagePanel(props: StageProps): ComponentChildren {
  const { location, timeblock, setTimeblock, calls } = props;
  const hasFile = (time: string) => location.files.some((file) => file.timeblock === time);
  const chooser = (
    <select
      aria-label="Timeblock"
      value={timeblock}
      onChange={(event) => {
        setTimeblock(event.currentTarget.value);
      }}
    >
      {hasFile("") && <option value="">No timeblock</option>}
      {location.timeblocks.map((time) => (
        <option key={time} value={time}>
          {hasFile(time) ? `${time} (has a file)` : time}
        </option>
      ))}
    </select>
  );
  return (
    <Panel title="Stage" class="conditions" tools={chooser}>
      {calls.length === 0 && <p class="aside">Nothing here depends on the state of the game.</p>}
      {calls.map((call) => (
        <Condition key={call.key} call={call} {...props} />
      ))}
    </Panel>
  );
}

const rest = "everything else";

interface ContentsProps {
  things: Thing[];
  selected: Thing | undefined;
  onPick: (thing: Thing) => void;
}

function factsOf({ entry }: Thing): [string, string][] {
  return Object.entries(entry.fields)
    .filter(([key, value]) => key !== "label" && value !== false)
    .map(([key, value]) => [key, value === true ? "yes" : [value].flat().join(", ")]);
}

/** Everything that the stage has, whether or not it has a place on the plan. */
export function Contents({ things, selected, onPick }: ContentsProps): ComponentChildren {
  const titleOf = ({ layer, entry: { list } }: Thing) =>
    layer !== undefined || list === "models" ? list.replace("_", " ") : rest;
  const rankOf = (thing: Thing) => (thing.layer !== undefined ? 0 : titleOf(thing) === rest ? 2 : 1);
  const ordered = things.toSorted((a, b) => rankOf(a) - rankOf(b));
  return groups(ordered, titleOf).map(([title, members]) => (
    <Panel key={title} title={title} class="contents">
      <ul class="rows">
        {members.map((thing) => (
          <li key={thing.id} class={classes({ [thing.layer ?? "unplaced"]: true })}>
            <button
              class="row"
              aria-current={thing === selected}
              onClick={() => {
                onPick(thing);
              }}
            >
              <i class="dot" />
              <span>{thing.name}</span>
              <span class="aside end">
                {title === rest
                  ? thing.entry.list
                  : ["ego", "default", "hidden"].filter((flag) => thing.entry.fields[flag] === true).join(", ")}
              </span>
            </button>
            {thing === selected && <Facts facts={factsOf(thing)} />}
          </li>
        ))}
      </ul>
    </Panel>
  ));
}
