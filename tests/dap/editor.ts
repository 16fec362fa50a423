import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { TestContext } from "node:test";

import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol } from "@vscode/debugprotocol";

import { gfc, Scratch } from "../../vscode-extension/test/support.ts";
import { faultIn, type Message } from "./schema.ts";

/** How long a loaded machine may take over one step. Nothing waits this long unless it is failing. */
const patienceMilliseconds = 60_000;

export interface Clock {
  tick: number;
  firstTick: number;
  lastTick?: number;
  monster?: number;
}

/** A stop, as an editor would show it. */
export type Halt = DebugProtocol.StoppedEvent["body"] &
  Clock & { threadId: number; frames: DebugProtocol.StackFrame[]; line: number };

/** The number of the first line that holds a text. */
export function lineOf(source: string, text: string): number {
  const index = source.split("\n").findIndex((line) => line.includes(text));
  assert.notEqual(index, -1, text);
  return index + 1;
}

/**
 * The protocol's own test client, with a `gfc dap` that runs in a folder of files. When the test ends, every message
 * that the adapter has sent must keep to the protocol's schema, and the adapter must exit cleanly.
 */
export class Editor extends DebugClient {
  readonly folder: Scratch;
  readonly messages: Message[] = [];
  readonly adapter;
  readonly exit: Promise<unknown[]>;
  #unread = Buffer.alloc(0);
  #complaints = "";
  #halt: Halt | undefined;

  constructor(test: TestContext, files: Record<string, string> | Scratch = {}) {
    super(gfc, "dap", "gfc");
    this.defaultTimeout = patienceMilliseconds;
    this.folder = files instanceof Scratch ? files : new Scratch(files);
    this.adapter = spawn(gfc, ["dap"], { cwd: this.folder.path, timeout: patienceMilliseconds });
    this.exit = once(this.adapter, "close");
    this.adapter.stderr.on("data", (bytes: Buffer) => (this.#complaints += bytes.toString()));
    this.adapter.stdout.on("data", (bytes: Buffer) => {
      this.#overhear(bytes);
    });
    this.connect(this.adapter.stdout, this.adapter.stdin);
    test.after(() => this.#leave());
  }

  #overhear(bytes: Buffer): void {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    for (;;) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.#unread.toString("latin1", 0, 40));
      const end = header === null ? Infinity : header[0].length + Number(header[1]);
      if (end > this.#unread.length) return;
      this.messages.push(JSON.parse(this.#unread.toString("utf8", header?.[0].length, end)) as Message);
      this.#unread = this.#unread.subarray(end);
    }
  }

  async #leave(): Promise<void> {
    this.adapter.stdin.end();
    assert.deepEqual([await this.exit, this.#complaints, this.#unread.toString()], [[0, null], "", ""]);
    for (const [index, message] of this.messages.entries()) {
      assert.equal(faultIn(message), undefined);
      assert.equal(message.seq, index + 1);
    }
  }

  /** The bodies of the events of this name so far. */
  events<Event extends DebugProtocol.Event>(name: string): Event["body"][] {
    return this.messages
      .filter((each): each is Event => "event" in each && each.event === name)
      .map((each) => each.body as unknown);
  }

  output(category: string): DebugProtocol.OutputEvent["body"][] {
    return this.events<DebugProtocol.OutputEvent>("output").filter((each) => each.category === category);
  }

  printed(category = "stdout"): string {
    return this.output(category)
      .map((each) => each.output)
      .join("");
  }

  /** Launches a program, and leaves it waiting for `configurationDone`. */
  async open(program: string, settings: object = {}, client: object = {}): Promise<void> {
    await this.initializeRequest({ adapterID: "gfc", supportsVariableType: true, ...client });
    await this.send("launch", { program, ...settings });
  }

  async breakAt(file: string, ...breakpoints: DebugProtocol.SourceBreakpoint[]): Promise<DebugProtocol.Breakpoint[]> {
    return (await this.setBreakpointsRequest({ source: { path: this.folder.at(file) }, breakpoints })).body.breakpoints;
  }

  /** Sends a request that moves the program, for the thread of the last stop, and waits until it stops again. */
  async move(command: string, settings: object = {}): Promise<Halt> {
    const [event] = await Promise.all([
      this.waitForEvent("stopped"),
      this.send(command, { threadId: this.#halt?.threadId, ...settings }),
    ]);
    const stop = (event as DebugProtocol.StoppedEvent).body;
    const clock = this.messages[event.seq - 2];
    assert.ok(clock !== undefined && "event" in clock && clock.event === "gfc/tick");
    assert.ok(stop.threadId !== undefined && stop.allThreadsStopped);
    const frames = (await this.stackTraceRequest({ threadId: stop.threadId })).body.stackFrames;
    this.#halt = { ...stop, ...(clock.body as Clock), threadId: stop.threadId, frames, line: frames[0]?.line ?? 0 };
    return this.#halt;
  }

  /** Sends a request after which the program runs to its end, and gives the exit code. */
  async finish(command: string): Promise<number | undefined> {
    await Promise.all([this.waitForEvent("terminated"), this.send(command, { threadId: this.#halt?.threadId })]);
    return this.events<DebugProtocol.ExitedEvent>("exited")[0]?.exitCode;
  }

  /** In the innermost frame of the last stop. */
  async value(expression: string): Promise<string> {
    return (await this.evaluateRequest({ expression, frameId: this.#halt?.frames[0]?.id })).body.result;
  }

  /** The `variablesReference` of one of that frame's scopes. */
  async scope(name: string): Promise<number> {
    const { scopes } = (await this.scopesRequest({ frameId: this.#halt?.frames[0]?.id ?? 0 })).body;
    const scope = scopes.find((each) => each.name === name);
    assert.ok(scope, name);
    return scope.variablesReference;
  }

  async variables(variablesReference: number, page: object = {}): Promise<Map<string, DebugProtocol.Variable>> {
    const { variables } = (await this.variablesRequest({ variablesReference, ...page })).body;
    return new Map(variables.map((each) => [each.name, each]));
  }

  /** Sets the one data breakpoint. */
  async watch(variable: DebugProtocol.DataBreakpointInfoArguments, condition?: string): Promise<void> {
    const { dataId, description } = (await this.dataBreakpointInfoRequest(variable)).body;
    assert.ok(dataId, description);
    const { breakpoints } = (await this.setDataBreakpointsRequest({ breakpoints: [{ dataId, condition }] })).body;
    assert.equal(breakpoints[0]?.verified, true, breakpoints[0]?.message);
  }

  async threadNames(): Promise<string[]> {
    return (await this.threadsRequest()).body.threads.map((each) => each.name);
  }
}

/** Asserts that an object has these members, among others. */
export function has<Actual extends object>(actual: Actual | undefined, expected: Partial<Actual>): void {
  const keys = Object.keys(expected) as (keyof Actual)[];
  assert.deepEqual(Object.fromEntries(keys.map((key) => [key, actual?.[key]])), expected);
}
