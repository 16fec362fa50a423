import { setTimeout } from "node:timers/promises";

import * as vscode from "vscode";
import { type DocumentSymbol, DocumentSymbolRequest, type LanguageClient, State } from "vscode-languageclient/node";

import { clientOf } from "./client.ts";
import { isGfcDocument } from "./languages.ts";
import { offerHelp, type Program } from "./program.ts";

/** A program that never answers holds up a restart for no longer than this. */
const startMilliseconds = 10_000;

/** The life of `gfc lsp`. Starts and stops take their turns, so there is never more than one. */
export class Server {
  readonly #program: Program;
  readonly #started = new vscode.EventEmitter<void>();
  #log: vscode.LogOutputChannel | undefined;
  #client: LanguageClient | undefined;
  #turn = Promise.resolve();
  #isWanted = false;
  #lastProblem: string | undefined;

  /** Also fires when the server comes back after a crash. */
  readonly onDidStart = this.#started.event;

  constructor(program: Program) {
    this.#program = program;
  }

  /** Does nothing if there is a server. A missing gfc is mentioned once, and only to someone with a source open. */
  start(): Promise<void> {
    this.#isWanted = true;
    return this.#inTurn(() => this.#launch(vscode.workspace.textDocuments.some(isGfcDocument)));
  }

  restart(): Promise<void> {
    this.#isWanted = true;
    return this.#inTurn(async () => {
      await this.#halt();
      this.#lastProblem = undefined;
      await this.#launch(true);
    });
  }

  async restartIfWanted(): Promise<void> {
    if (this.#isWanted) await this.restart();
  }

  stop(): Promise<void> {
    return this.#inTurn(() => this.#halt());
  }

  /** The outline of a file, which need not be open; or nothing if the server cannot say. */
  async symbolsOf(file: vscode.Uri): Promise<DocumentSymbol[] | undefined> {
    const client = this.#client;
    if (client?.state !== State.Running) return undefined;
    try {
      const textDocument = { uri: client.code2ProtocolConverter.asUri(file) };
      const symbols = await client.sendRequest(DocumentSymbolRequest.type, { textDocument });
      return (symbols ?? []).filter((symbol) => "range" in symbol);
    } catch (error) {
      client.error(`There is no outline of ${file.fsPath}.`, error, false);
      return undefined;
    }
  }

  #inTurn(step: () => Promise<void>): Promise<void> {
    this.#turn = this.#turn.then(step).catch((error: unknown) => this.#log?.error(String(error)));
    return this.#turn;
  }

  async #launch(mayComplain: boolean): Promise<void> {
    if (this.#client !== undefined) return;
    const search = this.#program.search();
    if ("problem" in search) {
      if (mayComplain && search.problem !== this.#lastProblem) void offerHelp((this.#lastProblem = search.problem));
      return;
    }
    this.#log ??= vscode.window.createOutputChannel("gfc", { log: true });
    this.#log.info(`Starting ${search.found} lsp`);
    const client = clientOf(search.found, this.#log);
    this.#client = client;
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.#started.fire();
    });
    // The client logs why a start fails, but does not always tell the user.
    await Promise.race([client.start().catch(() => undefined), setTimeout(startMilliseconds)]);
    if (client.state !== State.Running) {
      void offerHelp(`${search.found} has not started its language server. The gfc output may say why.`);
    }
  }

  async #halt(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    // This fails for a server that hangs or never started. The client logs that, and kills the process.
    await client?.dispose().catch(() => undefined);
  }
}
