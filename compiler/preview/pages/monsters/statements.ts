// Several statements can make one arrow of a diagram. The log says which of them ran.
import type { Place } from "../common/data.ts";
import { at } from "../common/lists.ts";
import { type Bestiary, kindAt, type Monster, type Replay, type Saying, type Transition } from "./data.ts";

/** One run of a statement. */
export interface Passage {
  tick: number;
  /** The name of the monster that ran it. */
  who: string;
}

export interface Statement {
  place: Place;
  /** Its most telling run, if it ran in the replay. */
  passage: Passage | undefined;
}

/** Where the reader is in a replay. */
export interface Standpoint {
  bestiary: Bestiary;
  replay: Replay;
  tick: number;
  /** The name of the selected monster. */
  who: string | undefined;
}

function isChangeAlong({ kind, text }: Saying, { states }: Monster, { from, to }: Transition): boolean {
  if (kind !== "state") return false;
  const [, left, entered] = /^(\S+) → ([^\s,]+)/.exec(text) ?? [];
  return entered === at(states, to).name && (from === null || left === at(states, from).name);
}

/** Negative if `a` tells more: the selected monster's own first, then the past before the future, then the nearer. */
function compare(a: Passage | undefined, b: Passage | undefined, { tick, who }: Standpoint): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return (
    Number(a.who !== who) - Number(b.who !== who) ||
    Number(a.tick > tick) - Number(b.tick > tick) ||
    Math.abs(a.tick - tick) - Math.abs(b.tick - tick)
  );
}

/** The statements that make a transition, the most telling first. Without a replay, they keep their order. */
export function statementsOf(monster: Monster, transition: Transition, standpoint?: Standpoint): Statement[] {
  const statements = transition.places.map((place): Statement => ({ place, passage: undefined }));
  if (standpoint === undefined || statements.length === 1) return statements;
  const { log, bodies } = standpoint.replay;
  const bodiesByName = new Map(bodies.map((body) => [body.name, body]));
  const statementsBySaying = log.sayings.map((saying) =>
    isChangeAlong(saying, monster, transition)
      ? statements.find(({ place }) => String(place) === String(saying.place))
      : undefined,
  );
  log.lines.forEach((line, entry) => {
    const statement = statementsBySaying[line];
    if (statement === undefined) return;
    const passage = { tick: at(log.ticks, entry), who: at(log.names, at(log.speakers, entry)) };
    if (kindAt(standpoint.bestiary, bodiesByName.get(passage.who), passage.tick) !== monster) return;
    if (compare(passage, statement.passage, standpoint) < 0) statement.passage = passage;
  });
  return statements.sort((a, b) => compare(a.passage, b.passage, standpoint));
}
