import assert from "node:assert/strict";
import { test } from "node:test";

import { byTestId, characterAt, runTests } from "../src/gfc_test.ts";
import { gfc, Scratch } from "./support.ts";

const failing = 'test "sums" { print("🦀"); expect 1 + 1 == 3 }';
const folder = new Scratch({
  "-sums.sbl": `test "--trace" { }\n${failing}\ntest "more sums" { }\ntest "sums" { }\n`,
  "broken.sbl": 'test "a" { expect nothing }\n',
});
const sums = folder.at("-sums.sbl");

test("a failure has its file, its place and what was printed", async () => {
  const { failure, output } = byTestId((await runTests(gfc, sums, "")).tests).get("0:sums") ?? {};
  assert.ok(failure);
  assert.deepEqual([failure.file, failure.line], [sums, 2]);
  assert.equal(
    failing.slice(characterAt(failing, failure.column), characterAt(failing, failure.end_column)),
    "1 + 1 == 3",
  );
  assert.deepEqual(output, [{ tick: 0, id: null, text: "🦀" }]);
});

test("tests of one name stay apart, with a filter or without", async () => {
  const idsFor = async (filter: string) => [...byTestId((await runTests(gfc, sums, filter)).tests).keys()];
  assert.deepEqual(await idsFor(""), ["0:--trace", "0:sums", "0:more sums", "1:sums"]);
  assert.deepEqual(await idsFor("sums"), ["0:sums", "0:more sums", "1:sums"]);
  assert.deepEqual(await idsFor("--trace"), ["0:--trace"]);
});

test("a file with errors gives those", async () => {
  const { tests, errors } = await runTests(gfc, folder.at("broken.sbl"), "");
  assert.deepEqual(tests, []);
  assert.deepEqual(
    errors.map(({ file, code }) => [file, code]),
    [[folder.at("broken.sbl"), "sbl/unknown-name"]],
  );
});

test("without a report, gfc's reason is passed on", async () => {
  await assert.rejects(runTests(gfc, sums, "products"), /no test's name holds `products`/);
  await assert.rejects(runTests(folder.at("no-gfc"), sums, ""), /ENOENT/);
});

test("a run can be cancelled", async () => {
  await assert.rejects(runTests(gfc, sums, "", AbortSignal.abort()), /aborted/);
});
