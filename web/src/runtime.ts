// The WebAssembly module: its functions, its memory, and its calls back to the game.
import wasm from "built/runtime.wasm";

type Members<Struct extends string, Member extends string> = `${Struct}_${Member}`;

/** From wasm/, and from the list in CMakeLists.txt. */
type FunctionName =
  | "__wasm_call_ctors"
  | "malloc"
  | "free"
  | "allocated_bytes"
  | "load_program"
  | "create_world"
  | "spawn"
  | "post"
  | "charge"
  | "exhaust"
  | "set_user"
  | Members<
      "sbl_world",
      "destroy" | "remove" | "tick" | "edit" | "type" | "list" | "ticks" | "save" | "load" | "reload"
    >
  | Members<"sbl_world", "record" | "recording" | "stop_recording">
  | Members<"sbl_program", "free" | "tick_rate" | "type_count" | "types" | "event_count" | "events">
  | Members<"sbl_type", "name" | "states" | "texts" | "variable_count" | "variables">
  | Members<"sbl_event", "name" | "parameter_count" | "parameters">
  | Members<"sbl_variable", "name" | "type" | "offset">
  | Members<"sbl_value_type", "kind" | "size" | "count" | "element" | "names" | "fields">
  | Members<"sbl_monster", "entity" | "state" | "status">
  | Members<"sbl_call", "elapsed" | "user">
  | Members<"sbl_world_report", "news" | "monster" | "message" | "target" | "event" | "arguments" | "text">;

/** Each gives an unsigned number. */
type Functions = Record<FunctionName, (...values: number[]) => number>;

/** What hears of a world's calls to the game. Its arguments are addresses, but for the index. */
export interface Host {
  callExtern(index: number, self: number, values: number, result: number): void;
  hearReport(report: number): void;
}

/** Copies bytes into the runtime's memory, or makes room for that many, and gives the address. */
export type Lend = (contents: Uint8Array | number) => number;

export const wordBytes = 4;
const pageBytes = 65536;
/** Each call from an extern back into a world takes more of both stacks, and neither may overflow inside the module. */
const deepestNesting = 32;
/** The room for a load's explanation. */
const whyBytes = 65536;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

let shared: Promise<Runtime> | undefined;

export class Runtime {
  readonly c: Functions;
  readonly #memory: WebAssembly.Memory;
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  /** The calls that are under way, each with what its callbacks have thrown. */
  readonly #entries: { host: Host; errors: unknown[] }[] = [];
  /** Set once an exception has passed through the module's frames, after which its memory cannot be trusted. */
  #failure: Error | undefined;

  /** All worlds share one, until it fails. */
  static shared(): Promise<Runtime> {
    return (shared ??= Runtime.#start());
  }

  static async #start(): Promise<Runtime> {
    const module = await WebAssembly.compile(Uint8Array.from(atob(wasm), (character) => character.charCodeAt(0)));
    const supplied: WebAssembly.ModuleImports = {
      call_extern: (index: number, _host: number, self: number, values: number, result: number) => {
        runtime.#callBack((host) => {
          host.callExtern(index, self, values, result);
        });
      },
      hear_report: (_host: number, report: number) => {
        runtime.#callBack((host) => {
          host.hearReport(report);
        });
      },
      emscripten_resize_heap: (size: number) => runtime.#grow(size >>> 0),
    };
    const imports: WebAssembly.Imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      // The C library calls the others only on its way to abort.
      (imports[group] ??= {})[name] = supplied[name] ?? abort;
    }
    const runtime: Runtime = new Runtime((await WebAssembly.instantiate(module, imports)).exports);
    runtime.c.__wasm_call_ctors();
    return runtime;
  }

  private constructor({ memory, ...functions }: WebAssembly.Exports) {
    this.#memory = memory as WebAssembly.Memory;
    const guarded = Object.entries(functions as Functions).map(([name, call]) => [name, this.#guarded(call)]);
    this.c = Object.fromEntries(guarded) as Functions;
    this.#viewMemory();
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  /** This and `view` are good only until the next call that may allocate. */
  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#bytes;
  }

  get view(): DataView {
    return this.#view;
  }

  word(address: number): number {
    return this.#view.getUint32(address, true);
  }

  /** Reads a C string. */
  text(address: number): string {
    return decoder.decode(this.#bytes.subarray(address, this.#bytes.indexOf(0, address)));
  }

  /** What `work` borrows is freed when it ends. */
  lending<Result>(work: (lend: Lend) => Result): Result {
    const blocks: number[] = [];
    try {
      return work((contents) => {
        const size = typeof contents === "number" ? contents : contents.length;
        const address = size < 2 ** 31 ? this.c.malloc(size) : 0;
        if (address === 0) throw new RangeError(`gfc's runtime has no room for ${size} more bytes`);
        blocks.push(address);
        if (typeof contents !== "number") this.#bytes.set(contents, address);
        return address;
      });
    } finally {
      for (const address of blocks) this.c.free(address);
    }
  }

  /** For the C functions that explain their results in a buffer. */
  explained(work: (lend: Lend, why: number, whySize: number) => number): { result: number; why: string } {
    return this.lending((lend) => {
      const why = lend(whyBytes);
      this.#bytes[why] = 0;
      return { result: work(lend, why, whyBytes), why: this.text(why) };
    });
  }

  /** Does work that may call back to `host`. Once it is done, this throws whatever those calls threw. */
  enter<Result>(host: Host, work: () => Result): Result {
    if (this.#entries.length >= deepestNesting) {
      throw new RangeError(`externs and listeners have called back into a world ${deepestNesting} deep`);
    }
    const errors: unknown[] = [];
    this.#entries.push({ host, errors });
    let result: Result;
    try {
      result = work();
    } finally {
      this.#entries.pop();
    }
    if (errors.length > 1) throw new AggregateError(errors, `externs and listeners threw ${errors.length} errors`);
    if (errors.length === 1) throw errors[0];
    return result;
  }

  #callBack(call: (host: Host) => void): void {
    const entry = this.#entries.at(-1);
    if (entry === undefined) throw new Error("the runtime has called the game unasked");
    try {
      call(entry.host);
    } catch (error) {
      entry.errors.push(error);
    }
    if (this.#failure !== undefined) throw this.#failure;
  }

  #guarded(call: Functions[FunctionName]): Functions[FunctionName] {
    return (...values) => {
      if (this.#failure !== undefined) throw this.#failure;
      try {
        return call(...values) >>> 0;
      } catch (cause) {
        throw this.#fail(cause);
      }
    };
  }

  #fail(cause: unknown): Error {
    shared = undefined;
    const message = "gfc's runtime has run out of memory or stack, and its worlds are lost; load the program again";
    return (this.#failure ??= new Error(message, { cause }));
  }

  /** It grows by a quarter at least, since each growth is slow. */
  #grow(size: number): boolean {
    const held = this.#bytes.length;
    for (const more of [Math.max(size - held, held / 4), size - held]) {
      try {
        this.#memory.grow(Math.ceil(more / pageBytes));
      } catch {
        continue;
      }
      this.#viewMemory();
      return true;
    }
    return false;
  }

  #viewMemory(): void {
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#view = new DataView(this.#memory.buffer);
  }
}

function abort(): never {
  throw new Error("the C library has aborted");
}

/** As the module's memory holds them, which is little-endian on any machine. */
export function bytesOfWords(words: readonly number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(words.length * wordBytes));
  words.forEach((word, i) => {
    view.setUint32(i * wordBytes, word, true);
  });
  return new Uint8Array(view.buffer);
}
