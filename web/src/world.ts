// The World and the Program of api.ts, which has their contracts.
import type { Entity, Loaded } from "./api.ts";
import type { Bindings } from "./bindings.ts";
import { Code, type Slot } from "./code.ts";
import { callExtern, requireExterns } from "./externs.ts";
import { Monster } from "./monster.ts";
import { type AnyReport, consoleListener, readReport } from "./reports.ts";
import { Roster } from "./roster.ts";
import { bytesOfWords, type Host, type Runtime } from "./runtime.ts";
import { bytesOf, encode, mismatch, nameAt, recordOf, type Texts, unsigned } from "./values.ts";

interface Options {
  readonly seed?: number;
  readonly onReport?: (report: AnyReport) => void;
}

/** In the order of `sbl_loaded`. */
const outcomes = ["refused", "exact", "migrated", "restarted"] as const;

const defaultRecordingBytes = 16 * 2 ** 20;

function refuseProgram(why: string): never {
  throw new Error(`cannot load the program: ${why}`);
}

/** Each world loads the bytecode for itself, so that this holds only what the garbage collector can free. */
export class Program {
  readonly tickRate: number;
  readonly #runtime: Runtime;
  readonly #bindings: Bindings;
  readonly #bytecode: Uint8Array;

  constructor(runtime: Runtime, bindings: Bindings, bytecode: Uint8Array) {
    this.tickRate = Code.using(runtime, bindings, bytecode, (code) => code.tickRate, refuseProgram);
    this.#runtime = runtime;
    this.#bindings = bindings;
    this.#bytecode = bytecode;
  }

  static bytecodeOf(program: unknown): Uint8Array {
    if (!(program instanceof Program)) throw mismatch("the program", "one that loadProgram gave", program);
    return program.#bytecode;
  }

  createWorld(externs: object, options: Options = {}): World {
    requireExterns(this.#bindings.externs, externs);
    const create = (code: Code) => new World(this.#runtime, this.#bindings, code, externs, options);
    return Code.using(this.#runtime, this.#bindings, this.#bytecode, create, refuseProgram);
  }
}

class World {
  readonly #runtime: Runtime;
  readonly #bindings: Bindings;
  readonly #roster: Roster;
  readonly #host: Host;
  /** How many of its calls are under way. */
  #depth = 0;
  /** For the reports of the monsters that trap in this call because an extern threw. */
  readonly #causes = new Map<Entity, string>();

  constructor(runtime: Runtime, bindings: Bindings, code: Code, externs: object, options: Options) {
    const { seed = 0, onReport = consoleListener() } = options;
    if (typeof onReport !== "function") throw mismatch("onReport", "a function", onReport);
    const address = runtime.c.create_world(code.address, unsigned(seed, "the seed"));
    if (address === 0) refuseProgram("a world cannot run it");
    this.#runtime = runtime;
    this.#bindings = bindings;
    this.#roster = new Roster(runtime, bindings, this, address, code);
    this.#host = {
      callExtern: (index, self, values, result) => {
        this.#callExtern(externs, index, self, values, result);
      },
      hearReport: (report) => {
        onReport(readReport(this.#roster, report, this.#causes));
      },
    };
  }

  get tickRate(): number {
    return this.#open.newestCode.tickRate;
  }

  get ticks(): number {
    return this.#runtime.c.sbl_world_ticks(this.#open.address);
  }

  spawn(kind: string, settings: unknown = {}): Monster | undefined {
    return this.#spawn(0, kind, settings);
  }

  spawnAs(entity: Entity, kind: string, settings: unknown = {}): Monster | undefined {
    if (unsigned(entity, "the entity") === 0) throw mismatch("the entity", "more than 0", entity);
    return this.#spawn(entity, kind, settings);
  }

  remove(monster: Monster | Entity): void {
    const entity = this.#entityOf(monster);
    this.#enter((world) => {
      this.#roster.willRemove(entity);
      this.#runtime.c.sbl_world_remove(world, entity);
    });
  }

  get(entity: Entity): Monster | undefined {
    return this.#open.get(unsigned(entity, "the entity"));
  }

  list(): Monster[] {
    return this.#open.list();
  }

  tick(): void {
    this.#requireIdle("tick");
    this.#enter((world) => this.#runtime.c.sbl_world_tick(world));
  }

  post(target: Monster | Entity, name: string, values: unknown = {}): void {
    const entity = this.#entityOf(target);
    const event = this.#open.newestCode.events.get(name);
    if (event === undefined) throw new Error(`cannot post \`${name}\`: the program has no such event`);
    this.#enterWith(values, name, event.parameters, event.texts, (world, ...given) =>
      this.#runtime.c.post(world, entity, event.address, ...given),
    );
  }

  save(): Uint8Array {
    this.#requireIdle("save");
    return this.#bytesFrom(this.#runtime.c.sbl_world_save);
  }

  record(mostBytes: number = defaultRecordingBytes): void {
    this.#requireIdle("record");
    const limit = unsigned(mostBytes, "the size of a recording");
    this.#enter((world) => this.#runtime.c.sbl_world_record(world, 0, limit));
  }

  recording(): Uint8Array {
    return this.#bytesFrom(this.#runtime.c.sbl_world_recording);
  }

  stopRecording(): void {
    this.#requireIdle("record");
    this.#runtime.c.sbl_world_stop_recording(this.#open.address);
  }

  load(save: unknown): Loaded {
    this.#requireIdle("load");
    const bytes = bytesOf(save, "the save");
    return this.#enter((world) => {
      const { result, why } = this.#runtime.explained((lend, ...why) =>
        this.#runtime.c.sbl_world_load(world, lend(bytes), bytes.length, ...why),
      );
      this.#roster.forgetReplaced();
      return { outcome: nameAt(outcomes, result), why };
    });
  }

  reload(program: unknown): Loaded {
    this.#requireIdle("reload");
    const refuse = (why: string): Loaded => ({ outcome: "refused", why });
    return this.#enter((world) => {
      const reload = (code: Code) =>
        this.#roster.reloading(code, () => {
          const { result, why } = this.#runtime.explained((_, ...why) =>
            this.#runtime.c.sbl_world_reload(world, code.address, ...why),
          );
          return { outcome: nameAt(outcomes, result), why };
        });
      return Code.using(this.#runtime, this.#bindings, Program.bytecodeOf(program), reload, refuse);
    });
  }

  dispose(): void {
    this.#requireIdle("dispose of");
    if (!this.#runtime.hasFailed) this.#runtime.c.sbl_world_destroy(this.#roster.address);
    this.#roster.close();
  }

  /** The roster of a world that can still be used. */
  get #open(): Roster {
    if (this.#roster.address === 0) throw new Error("this world has been disposed of");
    return this.#roster;
  }

  /** For a function that gives a size, and fills the buffer if that fits. */
  #bytesFrom(write: (world: number, buffer: number, capacity: number) => number): Uint8Array {
    const runtime = this.#runtime;
    const world = this.#open.address;
    const size = write(world, 0, 0);
    return runtime.lending((lend) => {
      const buffer = lend(size);
      write(world, buffer, size);
      return runtime.bytes.slice(buffer, buffer + size);
    });
  }

  #requireIdle(verb: string): void {
    if (this.#depth > 0) throw new Error(`an extern or a listener cannot ${verb} its world`);
  }

  /** A monster that is gone is `none`, since after a load its entity may be another's. */
  #entityOf(monster: Monster | Entity): Entity {
    if (!(monster instanceof Monster)) return unsigned(monster, "an entity");
    if (monster.world !== this) throw new Error(`entity ${monster.entity} is a monster of another world`);
    return monster.exists ? monster.entity : 0;
  }

  #spawn(entity: Entity, name: string, settings: unknown): Monster | undefined {
    const kind = this.#open.newestCode.kinds.get(name);
    if (kind === undefined) throw new Error(`cannot spawn \`${name}\`: the program has no such monster`);
    const spawned = this.#enterWith(settings, name, kind.variables, kind.texts, (world, ...given) =>
      this.#runtime.c.spawn(world, entity, kind.address, ...given),
    );
    return this.#roster.get(spawned);
  }

  #enter<Result>(work: (world: number) => Result): Result {
    const world = this.#open.address;
    ++this.#depth;
    try {
      return this.#runtime.enter(this.#host, () => work(world));
    } finally {
      if (--this.#depth === 0 && !this.#runtime.hasFailed) {
        this.#roster.forgetRemoved();
        if (this.#causes.size > 0) this.#causes.clear();
      }
    }
  }

  /** Passes values by name to a function of wasm/monsters.cpp, as an array of its `Given` and their count. */
  #enterWith(
    values: unknown,
    owner: string,
    slots: ReadonlyMap<string, Slot>,
    texts: Texts,
    call: (world: number, given: number, count: number) => number,
  ): number {
    return this.#enter((world) =>
      this.#runtime.lending((lend) => {
        const entries = Object.entries(recordOf(values, `the values for ${owner}`)).filter(
          ([, value]) => value !== undefined,
        );
        const words = entries.flatMap(([name, value]) => {
          const slot = slots.get(name);
          if (slot === undefined) throw new TypeError(`\`${owner}\` has no \`${name}\``);
          return [slot.address, lend(encode(value, slot.type, texts, `${owner}.${name}`))];
        });
        return call(world, lend(bytesOfWords(words)), entries.length);
      }),
    );
  }

  #callExtern(game: object, index: number, address: number, values: number, result: number): void {
    const extern = nameAt(this.#bindings.externs, index);
    this.#roster.asSelf(address, (self, { texts }) => {
      try {
        callExtern(this.#runtime, extern, game, self, { values, result, texts });
      } catch (error) {
        // The monster has no answer to go on with. It waits for none from a hook.
        if (extern.form !== "hook") {
          this.#runtime.c.exhaust(address);
          if (!this.#causes.has(self.entity))
            this.#causes.set(self.entity, `the extern \`${extern.name}\` threw an exception`);
        }
        throw error;
      }
    });
  }
}
