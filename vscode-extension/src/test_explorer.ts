import * as vscode from "vscode";

import { sourcePattern } from "./languages.ts";
import type { Program } from "./program.ts";
import type { Server } from "./server.ts";
import { addRunProfiles } from "./test_run.ts";
import { testsIn } from "./test_search.ts";
import { isTestable, TestTree } from "./test_tree.ts";

/** Lets typing pause, and the server hear of a change on the disk, before a file's tests are listed again. */
const settlingMilliseconds = 600;

/** Keeps the Test Explorer in step with the sources. In an untrusted workspace it stays empty. */
export class TestExplorer implements vscode.Disposable {
  readonly #tree: TestTree;
  readonly #subscriptions: { dispose(): unknown }[];
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #isWatching = false;

  constructor(server: Server, program: Program) {
    this.#tree = new TestTree(
      (file) => testsIn(server, program, file),
      (controller) => {
        addRunProfiles(program, controller, this.#tree);
      },
    );
    // Granting trust restarts the server, and so leads here too.
    const discovery = server.onDidStart(async () => {
      if (!vscode.workspace.isTrusted) return;
      if (!this.#isWatching) this.#watch();
      await this.#tree.updateAll();
    });
    this.#subscriptions = [this.#tree, discovery];
  }

  dispose(): void {
    this.#timers.forEach(clearTimeout);
    vscode.Disposable.from(...this.#subscriptions).dispose();
  }

  #watch(): void {
    this.#isWatching = true;
    const updateFile = (file: vscode.Uri) => {
      this.#soon(file.toString(), () => this.#tree.update(file));
    };
    const updateDocument = (document: vscode.TextDocument) => {
      if (isTestable(document)) updateFile(document.uri);
    };
    const updateAll = () => {
      this.#soon("all", () => this.#tree.updateAll());
    };
    const sources = vscode.workspace.createFileSystemWatcher(sourcePattern, false, false, true);
    // A folder that is deleted is reported alone, without its files.
    const deletions = vscode.workspace.createFileSystemWatcher("**/*", true, true, false);
    this.#subscriptions.push(
      sources,
      deletions,
      sources.onDidCreate(updateFile),
      sources.onDidChange(updateFile),
      deletions.onDidDelete((place) => {
        this.#tree.remove(place);
      }),
      vscode.workspace.onDidOpenTextDocument(updateDocument),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        updateDocument(document);
      }),
      vscode.workspace.onDidRenameFiles(updateAll),
      vscode.workspace.onDidChangeWorkspaceFolders(updateAll),
    );
  }

  #soon(key: string, update: () => Promise<void>): void {
    clearTimeout(this.#timers.get(key));
    const timer = setTimeout(() => {
      this.#timers.delete(key);
      void update();
    }, settlingMilliseconds);
    this.#timers.set(key, timer);
  }
}
