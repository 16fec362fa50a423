import * as vscode from "vscode";

import { byTestId, characterAt, type Outcome, type Problem, runTests } from "./gfc_test.ts";
import { offerHelp, type Program } from "./program.ts";
import { itemsOf } from "./test_tree.ts";

/** A file that cannot be opened, such as the built-in arena's, has no place to show. */
async function locationOf(problem: Problem): Promise<vscode.Location | undefined> {
  try {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.file(problem.file));
    const at = (line: number, column: number) =>
      new vscode.Position(line - 1, characterAt(document.lineAt(line - 1).text, column));
    const range = new vscode.Range(at(problem.line, problem.column), at(problem.end_line, problem.end_column));
    return new vscode.Location(document.uri, range);
  } catch {
    return undefined;
  }
}

async function messageFor(problem: Problem): Promise<vscode.TestMessage> {
  const message = new vscode.TestMessage(`${problem.message} [${problem.code}]`);
  message.location = await locationOf(problem);
  return message;
}

async function show(run: vscode.TestRun, test: vscode.TestItem, { output, failure }: Outcome): Promise<void> {
  for (const { tick, id, text } of output) {
    const who = id === null ? "test" : `monster ${id}`;
    run.appendOutput(`tick ${tick}  ${who}: ${text}\n`.replaceAll("\n", "\r\n"), undefined, test);
  }
  if (failure === undefined) run.passed(test);
  else run.failed(test, await messageFor(failure));
}

async function runFile(gfc: string, file: string, tests: vscode.TestItem[], run: vscode.TestRun, signal: AbortSignal) {
  for (const test of tests) run.started(test);
  try {
    const report = await runTests(gfc, file, tests.length === 1 ? (tests[0]?.label ?? "") : "", signal);
    const outcomes = byTestId(report.tests);
    const errors = await Promise.all(report.errors.map(messageFor));
    for (const test of tests) {
      const outcome = outcomes.get(test.id);
      if (outcome !== undefined) await show(run, test, outcome);
      else run.errored(test, errors.length > 0 ? errors : new vscode.TestMessage("The saved file has no such test."));
    }
  } catch (error) {
    if (signal.aborted) return;
    const reason = new vscode.TestMessage(error instanceof Error ? error.message : String(error));
    for (const test of tests) run.errored(test, reason);
  }
}

function testsToRun(file: vscode.TestItem, { include, exclude = [] }: vscode.TestRunRequest): vscode.TestItem[] {
  const isAmong = (items: readonly vscode.TestItem[], test: vscode.TestItem) =>
    items.includes(test) || items.includes(file);
  return itemsOf(file.children).filter((test) => isAmong(include ?? [file], test) && !isAmong(exclude, test));
}

/** Carries out a request of the Test Explorer, with one `gfc test` for each file. */
export async function runRequest(
  program: Program,
  controller: vscode.TestController,
  request: vscode.TestRunRequest,
): Promise<void> {
  const search = program.search();
  if ("problem" in search) {
    void offerHelp(search.problem);
    return;
  }
  const run = controller.createTestRun(request);
  const cancelled = new AbortController();
  run.token.onCancellationRequested(() => {
    cancelled.abort();
  });
  const plan = itemsOf(controller.items).map((file) => ({ uri: file.uri, tests: testsToRun(file, request) }));
  for (const test of plan.flatMap(({ tests }) => tests)) run.enqueued(test);
  for (const { uri, tests } of plan) {
    if (uri === undefined || tests.length === 0 || cancelled.signal.aborted) continue;
    await runFile(search.found, uri.fsPath, tests, run, cancelled.signal);
  }
  run.end();
}
