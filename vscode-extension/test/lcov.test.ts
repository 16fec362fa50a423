import assert from "node:assert/strict";
import { test } from "node:test";

import { addLcov, type Coverage } from "../src/lcov.ts";

const first = `TN:
SF:/game/a, b: c.sbl
FN:3,Guard.idle
FN:7,Guard.flee
FNDA:2,Guard.idle
FNDA:0,Guard.flee
FNF:2
BRDA:4,0,0,2
BRDA:4,0,1,0
BRDA:8,0,0,-
DA:4,2
DA:8,0
LF:2
end_of_record
`;
const second = `SF:/game/other.sbl
DA:1,1
end_of_record
SF:/game/a, b: c.sbl
FN:3,Guard.idle
FNDA:5,Guard.idle
BRDA:4,0,0,-
BRDA:4,0,1,3
DA:4,3
end_of_record
`;

test("the counts of a module that several files' tests run are added up", () => {
  const coverage: Coverage = new Map();
  for (const tracefile of [first, "", second]) addLcov(coverage, tracefile);
  assert.deepEqual([...coverage.keys()], ["/game/a, b: c.sbl", "/game/other.sbl"]);
  const shared = coverage.get("/game/a, b: c.sbl");
  assert.ok(shared);
  const counts = (counted: Iterable<{ line: number; count: number }>) =>
    Array.from(counted, ({ line, count }) => `${line}: ${count}`);
  assert.deepEqual(counts(shared.lines.values()), ["4: 5", "8: 0"]);
  assert.deepEqual(counts(shared.branches.values()), ["4: 2", "4: 3", "8: 0"]);
  assert.deepEqual(counts(shared.routines.values()), ["3: 7", "7: 0"]);
  assert.deepEqual([...shared.routines.keys()], ["Guard.idle", "Guard.flee"]);
});
