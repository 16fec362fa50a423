// Runs `gfc test --format json`. docs/testing.md describes what it prints.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

import { outputOf, type Run } from "./gfc_output.ts";
import { addLcov, type Coverage } from "./lcov.ts";

/** Lines and columns count from 1, and columns count code points. */
export interface Problem {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  code: string;
  message: string;
}

export interface Outcome {
  name: string;
  file: string;
  line: number;
  output: { tick: number; id: number | null; text: string }[];
  failure?: Problem;
}

export interface ListedTest {
  name: string;
  kind: "test" | "expectation";
  file: string;
  line: number;
}

/** Its paths are absolute. A file with errors has no tests. */
export interface Report<Test> {
  version: number;
  tests: Test[];
  errors: Problem[];
}

const reportVersion = 1;

/** Has only the tests of the run's own file. If gfc makes no report, the error has its reason. */
async function reportOf<Test extends { file: string; failure?: Problem }>(
  gfc: string,
  words: string[],
  run: Run,
): Promise<Report<Test>> {
  const report = JSON.parse(await outputOf(gfc, ["test", "--format", "json", ...words], run)) as Report<Test>;
  if (report.version !== reportVersion) throw new Error("This gfc's test reports need a newer extension.");
  for (const place of [...report.errors, ...report.tests, ...report.tests.flatMap(({ failure }) => failure ?? [])]) {
    place.file = path.resolve(path.dirname(run.file), place.file);
  }
  return { ...report, tests: report.tests.filter(({ file }) => file === run.file) };
}

/** A file's tests and expectations. `text` stands in for what is on the disk. */
export function listTests(gfc: string, file: string, text?: string): Promise<Report<ListedTest>> {
  return reportOf(gfc, ["--list", "--unsaved"], { file, input: JSON.stringify({ [file]: text }) });
}

/** A quick look at a source. It may have been read a byte at a time, even if it is UTF-16. */
export function mayHaveExpectations(text: string): boolean {
  return /gfc/i.test(text.replaceAll("\0", ""));
}

interface RunOptions {
  signal?: AbortSignal;
  /** The run's coverage is added to this. */
  coverage?: Coverage | undefined;
}

/** Runs the tests that start on those lines, in the order of their listing. */
export function runTests(gfc: string, file: string, lines: number[], { signal, coverage }: RunOptions = {}) {
  const run = (...words: string[]) =>
    reportOf<Outcome>(gfc, [...lines.map((line) => `--only=${file}:${line}`), ...words], { file, signal });
  return coverage === undefined ? run() : measured(coverage, run);
}

/** Finds a test's outcome in a run of its line, where it may have namesakes. */
export function outcomeOf(test: ListedTest, listing: ListedTest[], outcomes: Outcome[]): Outcome | undefined {
  const isAlike = ({ name, line }: ListedTest | Outcome) => name === test.name && line === test.line;
  return outcomes.filter(isAlike)[listing.filter(isAlike).indexOf(test)];
}

async function measured<Result>(coverage: Coverage, run: (option: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), "gfc-coverage-"));
  try {
    const tracefile = path.join(folder, "lcov.info");
    const result = await run(`--coverage=${tracefile}`);
    addLcov(coverage, await readFile(tracefile, "utf8"));
    return result;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Keys each test by its name and by how many before it share that name, which an edit elsewhere does not change. */
export function byTestId<Test extends { name: string }>(tests: Test[]): Map<string, Test> {
  const namesakes = new Map<string, number>();
  return new Map(
    tests.map((test) => {
      const earlier = namesakes.get(test.name) ?? 0;
      namesakes.set(test.name, earlier + 1);
      return [`${earlier}:${test.name}`, test];
    }),
  );
}

/** What VS Code calls the character of one of gfc's columns: it counts UTF-16 units, from 0. */
export function characterAt(line: string, column: number): number {
  return Array.from(line)
    .slice(0, column - 1)
    .join("").length;
}
