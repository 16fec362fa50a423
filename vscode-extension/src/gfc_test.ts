// Runs `gfc test --format json`. docs/testing.md describes what it prints.
import path from "node:path";

import { outputOf } from "./gfc_output.ts";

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
  output: { tick: number; id: number | null; text: string }[];
  failure?: Problem;
}

export interface Report {
  version: number;
  tests: Outcome[];
  errors: Problem[];
}

const reportVersion = 1;

function readReport(json: string, folder: string): Report {
  const report = JSON.parse(json) as Report;
  if (report.version !== reportVersion) throw new Error("This gfc's test reports need a newer extension.");
  for (const problem of [...report.errors, ...report.tests.flatMap(({ failure }) => failure ?? [])]) {
    problem.file = path.resolve(folder, problem.file);
  }
  return report;
}

/**
 * Runs a file's tests whose names hold `filter`. The report's paths are absolute. If gfc makes no report, the error has
 * its reason.
 */
export async function runTests(gfc: string, file: string, filter: string, signal?: AbortSignal): Promise<Report> {
  const words = ["test", "--format", "json", ...(filter === "" ? [] : [`--filter=${filter}`])];
  return readReport(await outputOf(gfc, words, { file, signal }), path.dirname(file));
}

/** Keys each test by its name and by how many before it share that name, which a filter does not change. */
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
