import * as vscode from "vscode";

import {
  byTestId,
  characterAt,
  type ListedTest,
  listTests,
  type Outcome,
  outcomeOf,
  type Problem,
  runTests,
} from "./gfc_test.ts";
import type { Coverage } from "./lcov.ts";
import { offerHelp, type Program } from "./program.ts";
import { loadDetailedCoverage, showCoverage } from "./test_coverage.ts";
import { debugTest } from "./test_debug.ts";
import { itemsOf, testBlockTag, type TestTree } from "./test_tree.ts";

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

/** A request of the Test Explorer that is under way. */
interface Job {
  gfc: string;
  run: vscode.TestRun;
  signal: AbortSignal;
  kind: vscode.TestRunProfileKind | undefined;
  coverage: Coverage | undefined;
}

interface Chosen {
  item: vscode.TestItem;
  test: ListedTest;
}

async function showErrors(run: vscode.TestRun, tests: vscode.TestItem[], errors: Problem[]): Promise<void> {
  const messages = await Promise.all(errors.map(messageFor));
  if (messages.length === 0) messages.push(new vscode.TestMessage("The saved file has no such test."));
  for (const test of tests) run.errored(test, messages);
}

async function runChosen(job: Job, file: string, chosen: Chosen[], listing: ListedTest[]): Promise<void> {
  for (const { item } of chosen) job.run.started(item);
  const report = await runTests(
    job.gfc,
    file,
    chosen.map(({ test }) => test.line),
    job,
  );
  for (const { item, test } of chosen) {
    const outcome = outcomeOf(test, listing, report.tests);
    if (outcome === undefined) await showErrors(job.run, [item], report.errors);
    else await show(job.run, item, outcome);
  }
}

async function runFile(job: Job, file: string, items: vscode.TestItem[]): Promise<void> {
  const { gfc, run, signal } = job;
  try {
    // gfc picks tests by their lines, and those of the tree may be from before the latest edit.
    const listing = await listTests(gfc, file);
    const listed = byTestId(listing.tests);
    await showErrors(
      run,
      items.filter(({ id }) => !listed.has(id)),
      listing.errors,
    );
    const chosen = items.flatMap((item) => {
      const test = listed.get(item.id);
      return test === undefined ? [] : [{ item, test }];
    });
    if (job.kind === vscode.TestRunProfileKind.Debug) {
      for (const { item, test } of chosen) if (!signal.aborted) await debugTest(run, item, test);
    } else if (chosen.length > 0) await runChosen(job, file, chosen, listing.tests);
  } catch (error) {
    if (signal.aborted) return;
    const reason = new vscode.TestMessage(error instanceof Error ? error.message : String(error));
    for (const item of items) run.errored(item, reason);
  }
}

function testsToRun(file: vscode.TestItem, { include, exclude = [], profile }: vscode.TestRunRequest) {
  const isAmong = (items: readonly vscode.TestItem[], test: vscode.TestItem) =>
    items.includes(test) || items.includes(file);
  const suitsProfile = profile?.tag === undefined || file.tags.some(({ id }) => id === profile.tag?.id);
  if (!suitsProfile) return [];
  return itemsOf(file.children).filter((test) => isAmong(include ?? [file], test) && !isAmong(exclude, test));
}

/** Carries out a request of the Test Explorer, a file at a time. */
async function runRequest(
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
  const kind = request.profile?.kind;
  const coverage: Coverage | undefined = kind === vscode.TestRunProfileKind.Coverage ? new Map() : undefined;
  const job = { gfc: search.found, run, signal: cancelled.signal, kind, coverage };
  const plan = itemsOf(controller.items).map((file) => ({ uri: file.uri, tests: testsToRun(file, request) }));
  for (const test of plan.flatMap(({ tests }) => tests)) run.enqueued(test);
  for (const { uri, tests } of plan) {
    if (uri !== undefined && tests.length > 0 && !job.signal.aborted) await runFile(job, uri.fsPath, tests);
  }
  if (coverage !== undefined) showCoverage(run, coverage);
  run.end();
}

/** Any test can be run, and only SBL's `test` blocks can be debugged. */
export function addRunProfiles(program: Program, controller: vscode.TestController, tree: TestTree): void {
  const { Run, Debug, Coverage } = vscode.TestRunProfileKind;
  const run = async (request: vscode.TestRunRequest) => {
    if (request.include === undefined) await tree.whenComplete();
    await runRequest(program, controller, request);
  };
  controller.createRunProfile("gfc test", Run, run, true);
  controller.createRunProfile("gfc dap", Debug, run, true, testBlockTag);
  const withCoverage = controller.createRunProfile("gfc test --coverage", Coverage, run, true);
  withCoverage.loadDetailedCoverage = loadDetailedCoverage;
}
