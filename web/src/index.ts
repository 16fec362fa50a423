import type { Game, LoadProgram, Program as TypedProgram } from "./api.ts";
import type { Bindings } from "./bindings.ts";
import { Runtime } from "./runtime.ts";
import { bytesOf } from "./values.ts";
import { Program } from "./world.ts";

export type * from "./api.ts";
export type { ValueType } from "./bindings.ts";

const bindingsVersion: number = 1 satisfies Bindings["version"];

/** For the file that gfc generates, which exports the result as `loadProgram`. */
export function bind<G extends Game>(bindings: Bindings): LoadProgram<G> {
  if (bindings.version !== bindingsVersion) throw new Error("these bindings are for another release of gfc-runtime");
  return async (bytecode) => {
    const copy = bytesOf(bytecode, "the bytecode").slice();
    // The classes check each value as the program runs, and the generated types describe those values.
    return new Program(await Runtime.shared(), bindings, copy) as unknown as TypedProgram<G>;
  };
}

/** The bytes of WebAssembly's memory that all the worlds hold now. It grows without end if they are not disposed of. */
export async function memoryInUse(): Promise<number> {
  return (await Runtime.shared()).c.allocated_bytes();
}
