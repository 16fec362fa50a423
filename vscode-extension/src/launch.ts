// What the extension and `gfc dap` tell each other, beyond the Debug Adapter Protocol. See docs/debugging.md.
import path from "node:path";

import type { ListedTest } from "./gfc_test.ts";
import { codeLines, endOfBlock } from "./sbl_text.ts";

export const debugType = "gfc";
export const tickEvent = "gfc/tick";
export const goToTickRequest = "gfc/goToTick";

/** The part of a launch configuration that says what runs. The manifest has the whole schema. */
export interface Launch {
  program: string;
  cwd?: string;
  test?: string;
  line?: number;
  monster?: string;
  map?: string;
  count?: number;
  params?: string;
  seed?: number;
  ticks?: number;
  patient?: string;
}

/** The body of `tickEvent`, which comes before each stop. */
export interface Time {
  tick: number;
  firstTick: number;
  /** Absent if the run has no known end. */
  lastTick?: number;
}

/** The parts of the adapter's messages that the extension listens to. */
export type AdapterMessage =
  | { event: typeof tickEvent; body: Time }
  | { event: "stopped"; body: { threadId?: number } }
  | { event: "output"; body: Output }
  | { event: "exited"; body: { exitCode: number } }
  | { event?: undefined };

export interface Output {
  category?: string;
  output: string;
  source?: { path?: string };
  line?: number;
}

export function monsterOfThread(threadId: number): number {
  return threadId - 1;
}

/** Makes `cwd` and `program` absolute. They start at the workspace folder, or without one, at the program's. */
export function withAbsolutePaths<Given extends Launch>(launch: Given, folder: string | undefined): Given {
  const cwd = path.resolve(folder ?? path.dirname(launch.program), launch.cwd ?? "");
  return { ...launch, cwd, program: path.resolve(cwd, launch.program) };
}

/** A configuration that debugs a file, or one of its tests. */
export function configurationFor(program: string, test?: Pick<ListedTest, "name" | "line">) {
  const ofFile = { type: debugType, request: "launch", name: path.basename(program), program };
  return test === undefined ? ofFile : { ...ofFile, name: test.name, test: test.name, line: test.line };
}

/** Which of a source's tests has a block that holds a line. Lines count from 1. */
export function testAround(source: string, tests: ListedTest[], line: number): ListedTest | undefined {
  const above = tests.findLast((test) => test.kind === "test" && test.line <= line);
  return above !== undefined && line - 1 <= endOfBlock(codeLines(source), above.line - 1) ? above : undefined;
}

/** The options with which `gfc preview` shows the very run that is being debugged. A long one is shown `from` a tick. */
export function previewOptionsFor(launch: Launch, { lastTick }: Time, from?: number): string[] {
  const { cwd = "", test, line, monster, map, count, params, seed, patient } = launch;
  const given = (options: Record<string, string | number | undefined>) =>
    Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`]));
  const absolute = (file?: string) => file && path.resolve(cwd, file);

  const extension = path.extname(launch.program).toLowerCase();
  if (extension === ".nird") return given({ from });
  if (extension === ".sba") return ["--stand-ins", ...given({ seed, patient: absolute(patient) })];
  // Without `--from`, gfc refuses a run that is too long to show whole.
  const common = given({ seed, from: from ?? 0 });
  if (test !== undefined || line !== undefined) return [...given({ test, line }), ...common];
  const cast = given({ monster, map: absolute(map), count, params });
  // Without a word about the monsters, the preview would choose runs of its own.
  return [...(cast.length > 0 ? cast : ["--count=1"]), ...given({ ticks: lastTick }), ...common];
}

export function describeTicks({ firstTick, lastTick }: Time): string {
  return lastTick === undefined ? `from ${firstTick} on` : `from ${firstTick} to ${lastTick}`;
}

/** Reads `120`, `+25`, `-25`, `first` or `last`. It gives nothing for other text, or for a tick outside the run. */
export function tickTyped(text: string, { tick, firstTick, lastTick }: Time): number | undefined {
  const typed = text.trim().toLowerCase();
  if (typed === "first") return firstTick;
  if (typed === "last") return lastTick;
  if (!/^[-+]?\d{1,15}$/.test(typed)) return undefined;
  const wanted = Number(typed) + (/^[-+]/.test(typed) ? tick : 0);
  return firstTick <= wanted && wanted <= (lastTick ?? Infinity) ? wanted : undefined;
}
