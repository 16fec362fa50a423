// What a generated file tells this package of the SBL that it was made from. Games do not use it themselves.
// compiler/backends/bindings/typescript_tables.cpp writes it.

/** A type of SBL, as it lies in memory. */
export type ValueType =
  | "bool"
  | "int"
  | "float"
  | "vec"
  | "vec3"
  | "entity"
  | "text"
  | { readonly kind: "enum"; readonly members: readonly string[] }
  | { readonly kind: "array" | "list"; readonly size: number; readonly element: ValueType; readonly count: number }
  | { readonly kind: "struct"; readonly size: number; readonly fields: readonly Field[] };

export interface Field {
  readonly name: string;
  readonly type: ValueType;
  readonly offset: number;
}

/** A name and a signature, as in the `sbl_extern` of gfc/program.h. */
export type Crossing = readonly [name: string, signature: string];

export interface Extern {
  /** Its name in the game's object. */
  readonly name: string;
  /** An `extern let` is a function too. A hook is what cancels, suspends or resumes an action. */
  readonly form: "function" | "action" | "hook";
  readonly parameters: readonly ValueType[];
  readonly result?: ValueType;
  readonly crossing: Crossing;
}

/** It has no offset, since a reload can move it. */
export type Variable = readonly [name: string, type: ValueType];

export interface Bindings {
  /** It changes whenever a file of the last version would no longer work. */
  readonly version: 1;
  readonly externs: readonly Extern[];
  readonly otherCrossings: readonly Crossing[];
  readonly externVars: readonly Variable[];
  readonly kinds: readonly (readonly [name: string, variables: readonly Variable[]])[];
  readonly externEvents: readonly (readonly [name: string, parameters: readonly string[]])[];
}
