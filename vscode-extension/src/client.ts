import path from "node:path";

import type * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient, RevealOutputChannelOn, State } from "vscode-languageclient/node";

import { servedDocuments } from "./languages.ts";

/**
 * A client of `gfc lsp`, not yet started. A server that crashes is started again, but one that never ran is not: the
 * burst of failures would make VS Code hold back every message, ours too.
 */
export function clientOf(gfc: string, log: vscode.LogOutputChannel): LanguageClient {
  let hasRun = false;
  const client: LanguageClient = new LanguageClient(
    "gfc",
    // The default working folder is the workspace, where Windows would look for libraries.
    { command: gfc, args: ["lsp"], options: { cwd: path.dirname(gfc) } },
    {
      documentSelector: [...servedDocuments, { scheme: "file", pattern: "**/gfc.toml" }],
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: (...fault) => (hasRun ? usual.error(...fault) : { action: ErrorAction.Continue, handled: true }),
        closed: () => (hasRun ? usual.closed() : { action: CloseAction.DoNotRestart, handled: true }),
      },
    },
  );
  const usual = client.createDefaultErrorHandler();
  client.onDidChangeState(({ newState }) => (hasRun ||= newState === State.Running));
  return client;
}
