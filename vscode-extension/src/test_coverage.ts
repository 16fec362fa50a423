import * as vscode from "vscode";

import type { Coverage, SourceCoverage } from "./lcov.ts";

const detailsOf = new WeakMap<vscode.FileCoverage, vscode.FileCoverageDetail[]>();

function asDetails({ lines, branches, routines }: SourceCoverage): vscode.FileCoverageDetail[] {
  const startOf = (line: number) => new vscode.Position(line - 1, 0);
  const statements = new Map(
    Array.from(lines, ([line, { count }]) => [line, new vscode.StatementCoverage(count, startOf(line))]),
  );
  for (const { line, count } of branches.values())
    statements.get(line)?.branches.push(new vscode.BranchCoverage(count));
  return [
    ...statements.values(),
    ...Array.from(routines, ([name, { line, count }]) => new vscode.DeclarationCoverage(name, count, startOf(line))),
  ];
}

export function showCoverage(run: vscode.TestRun, coverage: Coverage): void {
  for (const [file, source] of coverage) {
    const details = asDetails(source);
    const summary = vscode.FileCoverage.fromDetails(vscode.Uri.file(file), details);
    detailsOf.set(summary, details);
    run.addCoverage(summary);
  }
}

export function loadDetailedCoverage(_run: vscode.TestRun, file: vscode.FileCoverage) {
  return Promise.resolve(detailsOf.get(file) ?? []);
}
