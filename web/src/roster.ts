// Keeps one Monster for each monster of a world, and knows where its struct is at any moment.
import type { Entity, Loaded } from "./api.ts";
import type { Bindings } from "./bindings.ts";
import type { Code, Event, Kind } from "./code.ts";
import { Accessors, type Keeper, Monster, type Place } from "./monster.ts";
import { type Runtime, wordBytes } from "./runtime.ts";

interface Entry {
  readonly monster: Monster;
  /** What it was when the world last had it. */
  kind: Kind;
  self?: Place | undefined;
}

export class Roster implements Keeper {
  readonly runtime: Runtime;
  readonly world: object;
  readonly accessors: Accessors;
  /** Of the `sbl_world`, or 0 once that is destroyed. */
  address: number;
  code: Code;
  readonly #entries = new Map<Entity, Entry>();
  /** Monsters that have been removed, whose `defer` blocks may yet call externs. */
  #leaving: Entity[] = [];
  /** During a reload: the new code, and the kinds of the old structs, which the old code passes to externs. */
  #reload: { code: Code; oldKinds: Map<number, Kind> } | undefined;

  constructor(runtime: Runtime, bindings: Bindings, world: object, address: number, code: Code) {
    this.runtime = runtime;
    this.world = world;
    this.accessors = new Accessors(bindings);
    this.address = address;
    this.code = code;
  }

  /** In a reload's externs and reports, the world has the new code already. */
  get newestCode(): Code {
    return this.#reload?.code ?? this.code;
  }

  get(entity: Entity): Monster | undefined {
    return this.#current(entity)?.monster;
  }

  /** Also gives one that is being removed. */
  named(entity: Entity): Monster | undefined {
    return (this.#current(entity) ?? this.#entries.get(entity))?.monster;
  }

  list(): Monster[] {
    const { runtime } = this;
    const count = runtime.c.sbl_world_list(this.address, 0, 0);
    return runtime.lending((lend) => {
      const entities = lend(count * wordBytes);
      runtime.c.sbl_world_list(this.address, entities, count);
      return Array.from({ length: count }, (_, i) => this.get(runtime.word(entities + i * wordBytes))) as Monster[];
    });
  }

  eventAt(address: number): Event | undefined {
    return this.code.eventsByAddress.get(address) ?? this.newestCode.eventsByAddress.get(address);
  }

  find(monster: Monster): Place | undefined {
    const entry = this.address === 0 || this.runtime.hasFailed ? undefined : this.#current(monster.entity);
    if (entry?.monster !== monster) return undefined;
    return { address: this.runtime.c.sbl_world_edit(this.address, monster.entity), kind: entry.kind };
  }

  selfOf(monster: Monster): Place | undefined {
    const entry = this.#entries.get(monster.entity);
    return entry?.monster === monster ? entry.self : undefined;
  }

  /** Runs an extern. Meanwhile its monster stands for the struct at `address`, even if the world no longer has that. */
  asSelf(address: number, run: (self: Monster, kind: Kind) => void): void {
    const entity = this.runtime.c.sbl_monster_entity(address);
    const entry = this.#entries.get(entity) ?? this.#current(entity);
    if (entry === undefined) throw new Error(`entity ${entity} has called an extern, but is not in the world`);
    const outer = entry.self;
    entry.self = { address, kind: this.#reload?.oldKinds.get(address) ?? entry.kind };
    try {
      run(entry.monster, entry.self.kind);
    } finally {
      entry.self = outer;
    }
  }

  willRemove(entity: Entity): void {
    if (this.#current(entity) !== undefined) this.#leaving.push(entity);
  }

  /** For when no monster is running. */
  forgetRemoved(): void {
    if (this.#leaving.length === 0) return;
    this.#forgetAbsent(this.#leaving);
    this.#leaving = [];
  }

  /** After a load, an entity may be of no monster, or of one of another kind. */
  forgetReplaced(): void {
    this.#forgetAbsent(this.#entries.keys());
  }

  /** Keeps each Monster with its monster while `reload` moves the world to `code`. */
  reloading(code: Code, reload: () => Loaded): Loaded {
    const places = this.list().flatMap((monster) => this.find(monster) ?? []);
    this.#reload = { code, oldKinds: new Map(places.map(({ address, kind }) => [address, kind])) };
    try {
      const loaded = reload();
      if (loaded.outcome !== "refused") this.code = code;
      for (const entity of this.#entries.keys()) this.#current(entity);
      return loaded;
    } finally {
      this.#reload = undefined;
    }
  }

  close(): void {
    this.address = 0;
    this.#entries.clear();
  }

  #forgetAbsent(entities: Iterable<Entity>): void {
    for (const entity of entities) {
      if (this.#current(entity) === undefined) this.#entries.delete(entity);
    }
  }

  /** The entry of a monster that the world has, brought up to date. */
  #current(entity: Entity): Entry | undefined {
    const type = this.runtime.c.sbl_world_type(this.address, entity);
    const kind = this.newestCode.kindsByAddress.get(type) ?? this.code.kindsByAddress.get(type);
    if (kind === undefined) return undefined;
    let entry = this.#entries.get(entity);
    if (entry !== undefined && this.#reload !== undefined) entry.kind = kind;
    if (entry?.kind !== kind) {
      entry = { monster: new Monster(this, entity, kind), kind };
      this.#entries.set(entity, entry);
    }
    return entry;
  }
}
