// Converts between JavaScript's values and the bytes of SBL's.
import type { Field, ValueType } from "./bindings.ts";
import { wordBytes } from "./runtime.ts";

/** Every text of a program. In memory, a text is an index into them. */
export class Texts {
  readonly all: readonly string[];
  readonly indices: ReadonlyMap<string, number>;

  constructor(all: readonly string[]) {
    this.all = all;
    this.indices = new Map(all.map((text, index) => [text, index]));
  }
}

const canonicalNan = 0x7fc00000;
const vec3Fields = ["x", "y", "z"].map((name, i): Field => ({ name, type: "float", offset: i * wordBytes }));
const vectorFields = { vec: vec3Fields.slice(0, 2), vec3: vec3Fields };

/** Whether C passes it by pointer. */
export function isAggregate(type: ValueType): boolean {
  return typeof type === "string" ? type === "vec" || type === "vec3" : type.kind !== "enum";
}

function sizeOf(type: ValueType): number {
  if (typeof type !== "string") return type.kind === "enum" ? wordBytes : type.size;
  if (type === "vec" || type === "vec3") return vectorFields[type].length * wordBytes;
  return type === "bool" ? 1 : wordBytes;
}

/** Whether a value of the type `actual` is still what TypeScript takes one of `declared` to be. */
export function reads(declared: ValueType, actual: ValueType): boolean {
  const isNumber = (type: ValueType) => type === "int" || type === "float";
  if (typeof declared === "string" || typeof actual === "string") {
    return declared === actual || (isNumber(declared) && isNumber(actual));
  }
  if (declared.kind === "enum") return actual.kind === "enum";
  if (declared.kind !== "struct") return "element" in actual && reads(declared.element, actual.element);
  const fields = actual.kind === "struct" ? actual.fields : [];
  return declared.fields.every(({ name, type }) => fields.some((each) => each.name === name && reads(type, each.type)));
}

export function nameAt<Name>(names: readonly Name[], index: number): Name {
  const name = names[index];
  if (name === undefined) throw new RangeError(`gfc's runtime has given ${index}, which stands for nothing`);
  return name;
}

/** The result is a copy. It is frozen, so that a write to it cannot be mistaken for a write to the monster. */
export function decode(view: DataView, at: number, type: ValueType, texts: Texts): unknown {
  switch (type) {
    case "bool":
      return view.getUint8(at) !== 0;
    case "int":
      return view.getInt32(at, true);
    case "float":
      return view.getFloat32(at, true);
    case "entity":
      return view.getUint32(at, true);
    case "text":
      return nameAt(texts.all, view.getUint32(at, true));
    case "vec":
    case "vec3":
      return decodeFields(view, at, vectorFields[type], texts);
  }
  // It has no name if it is newer than the bindings, or is a state that only an heir has.
  if (type.kind === "enum") return type.members[view.getUint32(at, true)] ?? view.getUint32(at, true);
  if (type.kind === "struct") return decodeFields(view, at, type.fields, texts);
  const [first, length] = type.kind === "list" ? [at + wordBytes, view.getUint32(at, true)] : [at, type.count];
  const step = sizeOf(type.element);
  return Object.freeze(Array.from({ length }, (_, i) => decode(view, first + i * step, type.element, texts)));
}

export function decodeFields(view: DataView, at: number, fields: readonly Field[], texts: Texts): object {
  // An assignment would not make a property called `__proto__`, and this does.
  const entries = fields.map(({ name, type, offset }) => [name, decode(view, at + offset, type, texts)] as const);
  return Object.freeze(Object.fromEntries(entries));
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Promise) return "a promise";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** In this file, `what` names the value for the message. */
export function mismatch(what: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${what} must be ${wanted}, but is ${shown(value)}`);
}

export function unsigned(value: unknown, what: string): number {
  if (typeof value !== "number" || value >>> 0 !== value) throw mismatch(what, "an unsigned 32-bit integer", value);
  return value;
}

export function recordOf(value: unknown, what: string): Readonly<Record<string, unknown>> {
  if (typeof value !== "object" || value === null) throw mismatch(what, "an object", value);
  return value as Record<string, unknown>;
}

export function bytesOf(value: unknown, what: string): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  throw mismatch(what, "a Uint8Array or an ArrayBuffer", value);
}

/** Gives bytes of its own, so that a value which is wrong in some part changes nothing. */
export function encode(value: unknown, type: ValueType, texts: Texts, what: string): Uint8Array {
  const bytes = new Uint8Array(sizeOf(type));
  write(new DataView(bytes.buffer), 0, value, type, texts, what);
  return bytes;
}

/** The bytes of an aggregate must be zeroed. Reading one may run the game's getters, but a scalar runs nothing. */
export function write(view: DataView, at: number, value: unknown, type: ValueType, texts: Texts, what: string): void {
  const writeFields = (fields: readonly Field[]) => {
    const record = recordOf(value, what);
    for (const { name, type, offset } of fields) write(view, at + offset, record[name], type, texts, `${what}.${name}`);
  };
  if (type === "bool") {
    if (typeof value !== "boolean") throw mismatch(what, "a boolean", value);
    view.setUint8(at, Number(value));
  } else if (type === "int") {
    if (typeof value !== "number" || (value | 0) !== value) throw mismatch(what, "a 32-bit integer", value);
    view.setInt32(at, value, true);
  } else if (type === "float") {
    if (typeof value !== "number") throw mismatch(what, "a number", value);
    if (Number.isNaN(value)) view.setUint32(at, canonicalNan, true);
    else view.setFloat32(at, value, true);
  } else if (type === "entity") {
    view.setUint32(at, unsigned(value, what), true);
  } else if (type === "text") {
    const index = texts.indices.get(value as string);
    if (index === undefined) throw mismatch(what, "one of the texts in the source", value);
    view.setUint32(at, index, true);
  } else if (type === "vec" || type === "vec3") {
    writeFields(vectorFields[type]);
  } else if (type.kind === "struct") {
    writeFields(type.fields);
  } else if (type.kind === "enum") {
    const index = type.members.indexOf(value as string);
    if (index < 0) throw mismatch(what, `one of ${type.members.map(shown).join(", ")}`, value);
    view.setUint32(at, index, true);
  } else {
    const isList = type.kind === "list";
    const length = Array.isArray(value) ? value.length : Infinity;
    if (isList ? length > type.count : length !== type.count) {
      throw mismatch(what, `an array of ${isList ? "at most " : ""}${type.count}`, value);
    }
    if (isList) view.setUint32(at, length, true);
    const [first, step] = [isList ? at + wordBytes : at, sizeOf(type.element)];
    for (let i = 0; i < length; ++i) {
      write(view, first + i * step, (value as unknown[])[i], type.element, texts, `${what}[${i}]`);
    }
  }
}
