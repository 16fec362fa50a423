// Reads what `gfc test --coverage` writes. Lines count from 1.

interface Counted {
  line: number;
  count: number;
}

export interface SourceCoverage {
  lines: Map<number, Counted>;
  /** The ways out of each decision, by its line, its block and the way's number. */
  branches: Map<string, Counted>;
  /** Functions, handlers and states, by name. */
  routines: Map<string, Counted>;
}

/** By the source's absolute path. */
export type Coverage = Map<string, SourceCoverage>;

function add<Key>(counts: Map<Key, Counted>, key: Key, line: number, count: number): void {
  counts.set(key, { line, count: count + (counts.get(key)?.count ?? 0) });
}

/** Adds a tracefile's counts to `total`, since the tests of several files may run the same module. */
export function addLcov(total: Coverage, tracefile: string): void {
  let source: SourceCoverage | undefined;
  for (const record of tracefile.split(/\r?\n/)) {
    const [, key, value = ""] = /^([A-Z]+):(.*)$/.exec(record) ?? [];
    if (key === "SF") {
      source = total.get(value) ?? { lines: new Map(), branches: new Map(), routines: new Map() };
      total.set(value, source);
    }
    if (source === undefined) continue;
    const fields = value.split(",");
    const first = Number(fields[0]);
    const name = fields.slice(1).join(",");
    if (key === "DA") add(source.lines, first, first, Number(fields[1]));
    // A branch whose decision was never reached has `-` for its count.
    if (key === "BRDA") add(source.branches, fields.slice(0, 3).join(), first, Number(fields[3]) || 0);
    if (key === "FN") add(source.routines, name, first, 0);
    const routine = key === "FNDA" ? source.routines.get(name) : undefined;
    if (routine !== undefined) routine.count += first;
  }
}
