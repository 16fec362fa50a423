// The real loader: players/scene.cpp.
import code from "players/scene.wasm";

import { bytesOf } from "../common/data.ts";
import { Player } from "../common/player.ts";
import type { Location } from "./data.ts";

export interface Line {
  file: string;
  line: number;
}

export interface Entry extends Line {
  list: string;
  fields: Record<string, boolean | number | string | number[] | string[] | undefined>;
  /** An actor's position, or a position's camera. */
  refersTo: Line | null;
}

/** Something that a condition asks the game. */
export interface Call {
  name: string;
  text: string;
  /** The same for two spellings of one call. */
  key: string;
}

/** By the calls' keys. One that is not here is 0. */
export type Answers = ReadonlyMap<string, number>;

const player = await Player.load(code);

export function mergeStage(
  location: Location,
  timeblock: string,
  answers: Answers,
): { entries: Entry[]; calls: Call[] } {
  const fileFor = (time: string) => bytesOf(location.files.find((file) => file.timeblock === time)?.bytes ?? "");
  const calls = new Map<string, Call>();
  const answer = (question: unknown) => {
    const { name, arguments: given } = question as { name: string; arguments: (string | number)[] };
    const text = `${name}(${given.map((argument) => JSON.stringify(argument)).join(", ")})`;
    const key = text.toLowerCase();
    if (!calls.has(key)) calls.set(key, { name, text, key });
    return answers.get(key) ?? 0;
  };
  const entries = player.call("merge", [timeblock, fileFor(""), timeblock === "" ? "" : fileFor(timeblock)], answer);
  return { entries: entries as Entry[], calls: [...calls.values()] };
}
