// A program in the runtime's memory. Its descriptors say where everything lies, which the bindings cannot know.
import type { Bindings, Field, ValueType, Variable } from "./bindings.ts";
import { bytesOfWords, type Runtime } from "./runtime.ts";
import { nameAt, reads, Texts } from "./values.ts";

/** A field, with the address of its `sbl_variable`. */
export interface Slot extends Field {
  readonly address: number;
}

export interface Kind {
  /** Of its `sbl_type`. */
  readonly address: number;
  readonly name: string;
  readonly states: readonly string[];
  readonly texts: Texts;
  readonly variables: ReadonlyMap<string, Slot>;
  /** Where each variable of the bindings that has been used lies. */
  readonly found: Map<Variable, Slot>;
}

export interface Event {
  /** Of its `sbl_event`. */
  readonly address: number;
  readonly name: string;
  readonly texts: Texts;
  readonly parameters: ReadonlyMap<string, Slot>;
}

/** In the order of `sbl_kind`, which starts at 1. */
const valueKinds = [
  "bool",
  "int",
  "float",
  "vec",
  "entity",
  "text",
  "enum",
  "array",
  "vec3",
  "struct",
  "list",
] as const;

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

function byName<Item extends { name: string }>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.name, item]));
}

/** Finds a variable of the bindings in the code that runs now. */
export function slotOf(kind: Kind, variable: Variable): Slot {
  const known = kind.found.get(variable);
  if (known !== undefined) return known;
  const [name, type] = variable;
  const slot = kind.variables.get(name);
  if (slot === undefined || !reads(type, slot.type)) {
    const change = slot === undefined ? "is gone" : "has another type";
    throw new TypeError(`\`${kind.name}.${name}\` ${change} since the bindings were generated`);
  }
  kind.found.set(variable, slot);
  return slot;
}

export class Code {
  /** Of its `sbl_program`. */
  readonly address: number;
  readonly tickRate: number;
  readonly kinds: ReadonlyMap<string, Kind>;
  readonly events: ReadonlyMap<string, Event>;
  readonly kindsByAddress: ReadonlyMap<number, Kind>;
  readonly eventsByAddress: ReadonlyMap<number, Event>;
  readonly #runtime: Runtime;
  readonly #types = new Map<number, ValueType>();

  /**
   * Loads bytecode for the time of `use`, and afterwards it lasts only while a world runs it. `refuse` is called instead
   * if it cannot be loaded.
   */
  static using<Result>(
    runtime: Runtime,
    bindings: Bindings,
    bytecode: Uint8Array,
    use: (code: Code) => Result,
    refuse: (why: string) => Result,
  ): Result {
    const { result: address, why } = runtime.explained((lend, ...why) => {
      const crossings = [...bindings.externs.map(({ crossing }) => crossing), ...bindings.otherCrossings];
      const encoder = new TextEncoder();
      const table = lend(bytesOfWords(crossings.flat().map((text) => lend(encoder.encode(`${text}\0`)))));
      const counts = [crossings.length, bindings.externs.length];
      return runtime.c.load_program(lend(bytecode), bytecode.length, table, ...counts, ...why);
    });
    if (address === 0) return refuse(why);
    try {
      return use(new Code(runtime, bindings, address));
    } finally {
      runtime.c.sbl_program_free(address);
    }
  }

  private constructor(runtime: Runtime, bindings: Bindings, address: number) {
    const { c } = runtime;
    this.#runtime = runtime;
    this.address = address;
    this.tickRate = c.sbl_program_tick_rate(address);

    const types = times(c.sbl_program_type_count(address), (i) => runtime.word(c.sbl_program_types(address, i)));
    const texts = new Texts(types[0] === undefined ? [] : this.#names(c.sbl_type_texts(types[0])));
    const kinds = types.map((type) => this.#kind(type, texts));
    const declared = new Map(bindings.externEvents);
    const events = times(c.sbl_program_event_count(address), (i) =>
      this.#event(c.sbl_program_events(address, i), texts, declared),
    );
    this.kinds = byName(kinds);
    this.events = byName(events);
    this.kindsByAddress = new Map(kinds.map((kind) => [kind.address, kind]));
    this.eventsByAddress = new Map(events.map((event) => [event.address, event]));
  }

  #kind(address: number, texts: Texts): Kind {
    const { c } = this.#runtime;
    const variables = times(c.sbl_type_variable_count(address), (i) => this.#slot(c.sbl_type_variables(address, i)));
    const name = this.#runtime.text(c.sbl_type_name(address));
    const states = this.#names(c.sbl_type_states(address));
    return { address, name, states, texts, variables: byName(variables), found: new Map() };
  }

  /** The loader checks only the types of an extern event's parameters, so they keep the names that the bindings have. */
  #event(address: number, texts: Texts, declared: ReadonlyMap<string, readonly string[]>): Event {
    const { c } = this.#runtime;
    const name = this.#runtime.text(c.sbl_event_name(address));
    const parameters = times(c.sbl_event_parameter_count(address), (i) => {
      const slot = this.#slot(c.sbl_event_parameters(address, i));
      return { ...slot, name: declared.get(name)?.[i] ?? slot.name };
    });
    return { address, name, texts, parameters: byName(parameters) };
  }

  #slot(address: number): Slot {
    const { c } = this.#runtime;
    const name = this.#runtime.text(c.sbl_variable_name(address));
    return { address, name, type: this.#type(c.sbl_variable_type(address)), offset: c.sbl_variable_offset(address) };
  }

  #names(type: number): string[] {
    const runtime = this.#runtime;
    const count = runtime.c.sbl_value_type_count(type);
    return times(count, (i) => runtime.text(runtime.word(runtime.c.sbl_value_type_names(type, i))));
  }

  #type(address: number): ValueType {
    const type = this.#types.get(address) ?? this.#newType(address);
    this.#types.set(address, type);
    return type;
  }

  #newType(address: number): ValueType {
    const { c } = this.#runtime;
    const kind = nameAt(valueKinds, c.sbl_value_type_kind(address) - 1);
    const [size, count] = [c.sbl_value_type_size(address), c.sbl_value_type_count(address)];
    switch (kind) {
      case "enum":
        return { kind, members: this.#names(address) };
      case "array":
      case "list":
        return { kind, size, count, element: this.#type(c.sbl_value_type_element(address)) };
      case "struct":
        return { kind, size, fields: times(count, (i) => this.#slot(c.sbl_value_type_fields(address, i))) };
      default:
        return kind;
    }
  }
}
