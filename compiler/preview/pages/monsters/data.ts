// compiler/preview/monsters.cpp and replay.cpp write this.
import type { Place } from "../common/data.ts";
import { latest } from "../common/lists.ts";

export interface Transition {
  /** Null for any state of the group, or without one, of the monster. */
  from: number | null;
  group: number | null;
  to: number;
  label: string;
  interrupts: boolean;
  place: Place;
}

export interface Monster {
  name: string;
  place: Place;
  start: number;
  /** A heading has the state's arguments too. The group is the innermost that it is in. */
  states: { name: string; heading: string; group: number | null; isFinal: boolean; place: Place }[];
  groups: { name: string; parent: number | null }[];
  transitions: Transition[];
}

/** A value's changes. It is empty for a body that has no such value, and begins when the body is spawned. */
export type History<Value> = [tick: number, value: Value][];

export function valueAt<Value>(history: History<Value>, tick: number): Value | undefined {
  return latest(history, tick, ([since]) => since)?.[1];
}

/** A monster, or the player. */
export interface Body {
  name: string;
  /** Null for the player. */
  monster: number | null;
  spot: History<[x: number, y: number]>;
  health: History<number>;
  state: History<number>;
  status: History<"running" | "stopped" | "trapped">;
  /** A state's argument is named as in `fight.enemy`. */
  variables: { name: string; value: History<string> }[];
}

/** `who` is a body. So is `target`, except that for a noise it is the range, which is null if it has no end. */
export type Deed = [
  tick: number,
  kind: "look" | "shot" | "blow" | "noise",
  who: number,
  target: number | null,
  hasReached: boolean,
];

export interface Replay {
  name: string;
  lastTick: number;
  /** Rows, with `#` for a wall. Null without the arena. */
  walls: string[] | null;
  bodies: Body[];
  deeds: Deed[];
  log: { tick: number; body: number; text: string; place: Place }[];
}

export interface Bestiary {
  tickRate: number;
  monsters: Monster[];
  replays: Replay[];
}
