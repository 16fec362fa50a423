// The object that stands for one monster.
import type { Entity } from "./api.ts";
import type { Bindings, Variable } from "./bindings.ts";
import { type Kind, slotOf } from "./code.ts";
import type { Runtime } from "./runtime.ts";
import { decode, encode, isAggregate, mismatch, write } from "./values.ts";

/** A monster's struct, and what describes it. It is good until the next call that changes the world. */
export interface Place {
  readonly address: number;
  readonly kind: Kind;
}

/** How a Monster reaches its struct. */
export interface Keeper {
  readonly runtime: Runtime;
  readonly world: object;
  readonly accessors: Accessors;
  /** Where it is in the world, if it is. */
  find(monster: Monster): Place | undefined;
  /** The `self` of the innermost of its externs that is under way. */
  selfOf(monster: Monster): Place | undefined;
}

/** The values of `sbl_status` that a monster has. */
const statuses = { 0: "running", 3: "stopped", 4: "trapped" } as const;

const access = Symbol("access");

interface Vars {
  [access]: { read(variable: Variable): unknown; write(variable: Variable, value: unknown): void };
}

/** The properties of `vars` for each kind. */
export class Accessors {
  readonly #externVars: PropertyDescriptorMap;
  readonly #byKind: ReadonlyMap<string, PropertyDescriptorMap>;

  constructor({ externVars, kinds }: Bindings) {
    const describe = (variables: readonly Variable[], isWritable: boolean): PropertyDescriptorMap =>
      Object.fromEntries(variables.map((variable) => [variable[0], accessorOf(variable, isWritable)]));
    this.#externVars = describe(externVars, true);
    this.#byKind = new Map(kinds.map(([name, own]) => [name, { ...this.#externVars, ...describe(own, false) }]));
  }

  /** A kind that is newer than the bindings has only the extern vars. */
  of(kind: string): PropertyDescriptorMap {
    return this.#byKind.get(kind) ?? this.#externVars;
  }
}

function accessorOf(variable: Variable, isWritable: boolean): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Vars) {
      return this[access].read(variable);
    },
    set(this: Vars, value: unknown) {
      if (!isWritable) throw new TypeError(`the game cannot write \`${variable[0]}\`, which is not an extern var`);
      this[access].write(variable, value);
    },
  };
}

export class Monster {
  readonly entity: Entity;
  readonly #keeper: Keeper;
  /** The name of its kind when the game first had it, which is what the game's types say. */
  readonly #declaredKind: string;
  #vars: object | undefined;

  constructor(keeper: Keeper, entity: Entity, kind: Kind) {
    this.entity = entity;
    this.#keeper = keeper;
    this.#declaredKind = kind.name;
  }

  get world(): object {
    return this.#keeper.world;
  }

  get exists(): boolean {
    return this.#keeper.find(this) !== undefined;
  }

  get kind(): string {
    return this.#place().kind.name;
  }

  get state(): string | undefined {
    const { address, kind } = this.#place();
    return kind.states[this.#keeper.runtime.c.sbl_monster_state(address)];
  }

  get status(): string {
    return statuses[this.#keeper.runtime.c.sbl_monster_status(this.#place().address) as keyof typeof statuses];
  }

  get vars(): object {
    if (this.#vars === undefined) {
      const value: Vars[typeof access] = { read: this.#read.bind(this), write: this.#write.bind(this) };
      const vars = Object.defineProperty({}, access, { value });
      this.#vars = Object.freeze(Object.defineProperties(vars, this.#keeper.accessors.of(this.#declaredKind)));
    }
    return this.#vars;
  }

  charge(steps: number): void {
    const self = this.#keeper.selfOf(this);
    if (self === undefined) throw new Error("a monster can be charged only in one of its externs");
    if (typeof steps !== "number" || !(steps >= 0)) throw mismatch("a charge", "a number that is not negative", steps);
    this.#keeper.runtime.c.charge(self.address, Math.min(Math.ceil(steps), 2 ** 32 - 1));
  }

  #place(): Place {
    const place = this.#keeper.selfOf(this) ?? this.#keeper.find(this);
    if (place === undefined) throw new Error(`the ${this.#declaredKind} that was entity ${this.entity} is gone`);
    return place;
  }

  #read(variable: Variable): unknown {
    const { address, kind } = this.#place();
    const { offset, type } = slotOf(kind, variable);
    return decode(this.#keeper.runtime.view, address + offset, type, kind.texts);
  }

  #write(variable: Variable, value: unknown): void {
    const { runtime } = this.#keeper;
    const { address, kind } = this.#place();
    const { name, offset, type } = slotOf(kind, variable);
    if (isAggregate(type)) {
      const bytes = encode(value, type, kind.texts, name);
      // The value's getters are the game's code, and may have done anything to the world.
      const now = this.#place();
      if (now.kind === kind) runtime.bytes.set(bytes, now.address + offset);
      else this.#write(variable, value);
    } else {
      write(runtime.view, address + offset, value, type, kind.texts, name);
    }
  }
}
