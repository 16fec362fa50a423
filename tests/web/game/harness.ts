// Just enough of a test runner to run the same checks in Node.js and in a page.

/** Gives the bytecode of one of this folder's sources. */
export type Read = (name: string) => Promise<Uint8Array | ArrayBuffer>;

const checks: [string, (read: Read) => Promise<void>][] = [];

export function check(name: string, steps: (read: Read) => Promise<void>): void {
  checks.push([name, steps]);
}

export async function runChecks(read: (file: string) => ReturnType<Read>): Promise<string> {
  const lines = [];
  for (const [name, steps] of checks) {
    try {
      await steps((source) => read(`out/${source}/${source}.sbc`));
      lines.push(`ok ${name}`);
    } catch (error) {
      lines.push(`FAILED ${name}: ${error instanceof Error ? error.stack : String(error)}`);
    }
  }
  return lines.join("\n");
}

function shown(value: unknown): string {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? `"${value}"` : String(value);
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  const entries = Object.entries(value).map(([key, part]) => `${key}: ${shown(part)}`);
  return `{${entries.join(", ")}}`;
}

/** Compares values, and the own properties of objects in their order. */
export function same(actual: unknown, expected: unknown): void {
  if (shown(actual) !== shown(expected)) throw new Error(`expected ${shown(expected)}, but got ${shown(actual)}`);
}

export function matches(text: unknown, pattern: RegExp): void {
  if (!pattern.test(String(text))) throw new Error(`expected ${pattern}, but got ${String(text)}`);
}

export function errorOf(steps: () => unknown): unknown {
  try {
    steps();
  } catch (error) {
    return error;
  }
  throw new Error(`nothing was thrown by ${steps}`);
}

export function throws(steps: () => unknown, pattern: RegExp): void {
  matches(errorOf(steps), pattern);
}

export function run(world: { tick(): void }, ticks: number): void {
  for (let tick = 0; tick < ticks; ++tick) world.tick();
}
