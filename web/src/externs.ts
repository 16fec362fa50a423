// Calls the game's externs, with the conventions of `sbl_extern` in gfc/program.h.
import type { Call } from "./api.ts";
import type { Extern, ValueType } from "./bindings.ts";
import { type Runtime, wordBytes } from "./runtime.ts";
import { decode, encode, isAggregate, mismatch, recordOf, type Texts, unsigned, write } from "./values.ts";

/** The values of `sbl_status` that an action gives. */
const progress: ValueType = { kind: "enum", members: ["running", "done", "failed"] };

/** Throws unless the game's object has a function for each extern. What all objects inherit does not count. */
export function requireExterns(externs: readonly Extern[], game: unknown): void {
  const [functions, inherited] = [recordOf(game, "the externs"), recordOf(Object.prototype, "")];
  const missing = externs.filter(
    ({ name }) => typeof functions[name] !== "function" || functions[name] === inherited[name],
  );
  if (missing.length > 0)
    throw new TypeError(`the externs lack ${missing.map(({ name }) => `\`${name}\``).join(", ")}`);
}

/** The addresses of one call's `sbl_argument`s, and the texts of the code that makes it. */
export interface Frame {
  readonly values: number;
  readonly result: number;
  readonly texts: Texts;
}

/** It throws whatever the game's function throws, and also if that gives a wrong value. */
export function callExtern(runtime: Runtime, extern: Extern, game: object, self: object, frame: Frame): void {
  const { c } = runtime;
  let next = frame.values;
  const take = () => (next += wordBytes) - wordBytes;

  const given: unknown[] = [self];
  const record = extern.form === "function" ? 0 : runtime.word(take());
  const call: Call | undefined =
    record === 0 ? undefined : { elapsed: c.sbl_call_elapsed(record), user: c.sbl_call_user(record) };
  if (call !== undefined) given.push(call);
  for (const type of extern.parameters) {
    if (type === "text") given.push(runtime.text(runtime.word(take())));
    else given.push(decode(runtime.view, isAggregate(type) ? runtime.word(take()) : take(), type, frame.texts));
  }

  const method = (game as Record<string, unknown>)[extern.name] as (...values: unknown[]) => unknown;
  const answer = method.apply(game, given);

  if (call !== undefined) c.set_user(record, unsigned(call.user, "call.user"));
  if (extern.form !== "hook") giveAnswer(runtime, extern, answer, frame, next);
}

/** `pointer` is the address of the last argument, which says where a result goes if it is given by pointer. */
function giveAnswer(runtime: Runtime, extern: Extern, answer: unknown, frame: Frame, pointer: number): void {
  const { form, result } = extern;
  const what = `${extern.name}()`;
  const giveByValue = (value: unknown, type: ValueType) => {
    write(runtime.view, frame.result, value, type, frame.texts, what);
  };
  const giveByPointer = (bytes: Uint8Array) => {
    runtime.bytes.set(bytes, runtime.word(pointer));
  };

  if (result === undefined) {
    if (form === "action") giveByValue(answer, progress);
  } else if (form === "function") {
    if (isAggregate(result)) giveByPointer(encode(answer, result, frame.texts, what));
    else giveByValue(answer, result);
  } else if (typeof answer === "object" && answer !== null && "done" in answer) {
    giveByPointer(encode(answer.done, result, frame.texts, `${what}.done`));
    giveByValue("done", progress);
  } else if (answer === "running" || answer === "failed") {
    giveByValue(answer, progress);
  } else {
    throw mismatch(what, '"running", "failed" or { done: result }', answer);
  }
}
