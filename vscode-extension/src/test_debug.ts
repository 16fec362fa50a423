import { randomUUID } from "node:crypto";

import * as vscode from "vscode";

import { startDebugging } from "./debug_launch.ts";
import type { ListedTest } from "./gfc_test.ts";
import { type AdapterMessage, configurationFor, debugType, type Output } from "./launch.ts";

function failureIn({ output, source, line = 1 }: Output): vscode.TestMessage {
  const message = new vscode.TestMessage(output.trim());
  if (source?.path !== undefined) {
    message.location = new vscode.Location(vscode.Uri.file(source.path), new vscode.Position(line - 1, 0));
  }
  return message;
}

/** Runs one test in the debugger, and reports its result. One that is stopped before its end counts as skipped. */
export async function debugTest(run: vscode.TestRun, item: vscode.TestItem, test: ListedTest): Promise<void> {
  const launchId = randomUUID();
  const isOurs = (session: vscode.DebugSession) => session.configuration.launchId === launchId;
  /** By their places, since the adapter tells of a failure each time that the test passes it, and in full at the end. */
  const failures = new Map<string, vscode.TestMessage>();
  let exitCode: number | undefined;
  const onDidSendMessage = (message: AdapterMessage) => {
    if (message.event === "output" && message.body.category === "stderr") {
      failures.set(JSON.stringify([message.body.source?.path, message.body.line]), failureIn(message.body));
    }
    if (message.event === "exited") exitCode = message.body.exitCode;
  };

  const listeners: vscode.Disposable[] = [
    vscode.debug.registerDebugAdapterTrackerFactory(debugType, {
      createDebugAdapterTracker(session) {
        if (!isOurs(session)) return undefined;
        // The debugger's Stop button only cancels the run to which a session belongs.
        listeners.push(run.token.onCancellationRequested(() => vscode.debug.stopDebugging(session)));
        return { onDidSendMessage };
      },
    }),
  ];
  const ended = new Promise<void>((resolve) => {
    listeners.push(
      vscode.debug.onDidTerminateDebugSession((session) => {
        if (isOurs(session)) resolve();
      }),
    );
  });
  try {
    run.started(item);
    if (await startDebugging({ ...configurationFor(test.file, test), launchId }, { testRun: run })) await ended;
  } finally {
    vscode.Disposable.from(...listeners).dispose();
  }

  if (exitCode === 0) run.passed(item);
  else if (exitCode !== undefined || failures.size > 0) run.failed(item, [...failures.values()]);
  else run.skipped(item);
}
