import assert from "node:assert/strict";
import { test } from "node:test";

import { byTestId, characterAt, listTests, mayHaveExpectations, outcomeOf, runTests } from "../src/gfc_test.ts";
import type { Coverage } from "../src/lcov.ts";
import { gfc, Scratch } from "./support.ts";

const failing = 'test "sums" { print("🦀"); expect 1 + 1 == 3 }';
const folder = new Scratch({
  "-sums.sbl": `test "--trace" { }\n${failing}\ntest "more sums" { }\ntest "sums" { }; test "sums" { expect false }\n`,
  "broken.sbl": 'test "a" { expect nothing }\n',
  "nap.sba": "# gfc: test => duration == 1\n# gfc: test => duration == 2\nIdle: 1\n",
  "door.sbl": `monster Door {
  param locked: bool
  start state shut {
    if locked {
      stop
    }
    goto open
  }
  state open { wait 5 }
}
test "locked" { spawn Door(locked = true); wait }
test "unlocked" { spawn Door(locked = false); wait }
`,
});
const sums = folder.at("-sums.sbl");

/** The outcomes of the tests with those ids. */
async function outcomesOf(file: string, ids: string[], options?: Parameters<typeof runTests>[3]) {
  const listing = (await listTests(gfc, file)).tests;
  const tests = ids.flatMap((id) => byTestId(listing).get(id) ?? []);
  const report = await runTests(
    gfc,
    file,
    tests.map(({ line }) => line),
    options,
  );
  return tests.map((chosen) => outcomeOf(chosen, listing, report.tests));
}

async function verdictsOf(file: string, ...ids: string[]) {
  return (await outcomesOf(file, ids)).map((outcome) => outcome && (outcome.failure ? "failed" : "passed"));
}

test("a failure has its file, its place and what was printed", async () => {
  const [{ failure, output } = {}] = await outcomesOf(sums, ["0:sums"]);
  assert.ok(failure);
  assert.deepEqual([failure.file, failure.line], [sums, 2]);
  assert.equal(
    failing.slice(characterAt(failing, failure.column), characterAt(failing, failure.end_column)),
    "1 + 1 == 3",
  );
  assert.deepEqual(output, [{ tick: 0, id: null, text: "🦀" }]);
});

test("tests of one name stay apart, even on one line", async () => {
  const ids = [...byTestId((await listTests(gfc, sums)).tests).keys()];
  assert.deepEqual(ids, ["0:--trace", "0:sums", "0:more sums", "1:sums", "2:sums"]);
  assert.deepEqual(await verdictsOf(sums, ...ids), ["passed", "failed", "passed", "passed", "failed"]);
  assert.deepEqual(await verdictsOf(sums, "1:sums"), ["passed"]);
  assert.deepEqual(await verdictsOf(sums, "2:sums"), ["failed"]);
});

test("expectations are listed, with unsaved edits, and run", async () => {
  const nap = folder.at("nap.sba");
  assert.deepEqual(await verdictsOf(nap, "0:duration == 1", "0:duration == 2"), ["passed", "failed"]);
  const { tests } = await listTests(gfc, nap, "Idle: 1\n# gfc: test => duration > 0\n");
  assert.deepEqual(
    tests.map(({ name, kind, line }) => [name, kind, line]),
    [["duration > 0", "expectation", 2]],
  );
});

test("a quick look finds expectations in any encoding, and passes over other comments", () => {
  const source = "Idle: 1\r\n# gfc: test => duration == 1\r\n";
  const utf16 = Buffer.from(`\ufeff${source}`, "utf16le");
  for (const bytes of [Buffer.from(source), utf16, Buffer.from(utf16).swap16()]) {
    assert.ok(mayHaveExpectations(bytes.toString("latin1")));
  }
  assert.ok(!mayHaveExpectations("# A test of patience\nIdle: 1\n"));
});

test("coverage counts only the chosen tests, and adds up over runs", async () => {
  const door = folder.at("door.sbl");
  const coverage: Coverage = new Map();
  const counts = () => {
    const { lines, routines } = coverage.get(door) ?? {};
    return [lines?.get(4), lines?.get(5), lines?.get(7), routines?.get("Door.state.open")].map(
      (counted) => counted?.count,
    );
  };
  await outcomesOf(door, ["0:locked"], { coverage });
  assert.deepEqual(counts(), [1, 1, 0, 0]);
  await outcomesOf(door, ["0:unlocked"], { coverage });
  assert.deepEqual(counts(), [2, 1, 1, 1]);
});

test("a file with errors gives those", async () => {
  const { tests, errors } = await listTests(gfc, folder.at("broken.sbl"));
  assert.deepEqual(tests, []);
  assert.deepEqual(
    errors.map(({ file, code }) => [file, code]),
    [[folder.at("broken.sbl"), "sbl/unknown-name"]],
  );
});

test("without a report, gfc's reason is passed on", async () => {
  await assert.rejects(listTests(gfc, folder.at("absent.sbl")), /absent\.sbl/);
  await assert.rejects(listTests(folder.at("no-gfc"), sums), /ENOENT/);
});

test("a run can be cancelled", async () => {
  await assert.rejects(outcomesOf(sums, ["0:sums"], { signal: AbortSignal.abort() }), /aborted/);
});
