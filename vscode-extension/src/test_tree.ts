import * as vscode from "vscode";
import { type Range, SymbolKind } from "vscode-languageclient/node";

import { byTestId } from "./gfc_test.ts";
import { extensionsWhere, patternFor } from "./languages.ts";
import type { Server } from "./server.ts";

export const testFilePattern = patternFor(extensionsWhere(({ hasTestBlocks }) => hasTestBlocks));

function rangeOf({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function itemsOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return Array.from(collection, ([, item]) => item);
}

/** The files that have tests, and the tests in each, as the server's outlines show them. */
export class TestTree implements vscode.Disposable {
  readonly #server: Server;
  readonly #setUp: (controller: vscode.TestController) => void;
  #controller: vscode.TestController | undefined;

  /** The controller is made for the first test that is found, since it brings the Testing view with it. */
  constructor(server: Server, setUp: (controller: vscode.TestController) => void) {
    this.#server = server;
    this.#setUp = setUp;
  }

  async updateAll(): Promise<void> {
    const open = vscode.workspace.textDocuments.filter(isTestable).map(({ uri }) => uri);
    const files = [...(await vscode.workspace.findFiles(testFilePattern)), ...open];
    const byId = new Map(files.map((file) => [file.toString(), file]));
    this.#removeIf((id) => !byId.has(id));
    for (const file of byId.values()) await this.update(file);
  }

  async update(file: vscode.Uri): Promise<void> {
    const symbols = await this.#server.symbolsOf(file);
    if (symbols === undefined) return;
    const tests = byTestId(symbols.filter(({ kind, detail }) => kind === SymbolKind.Event && detail === "test"));
    if (tests.size === 0) {
      this.remove(file);
      return;
    }
    const controller = this.#madeController();
    const parent =
      controller.items.get(file.toString()) ??
      controller.createTestItem(file.toString(), vscode.workspace.asRelativePath(file), file);
    controller.items.add(parent);
    parent.children.replace(
      Array.from(tests, ([id, { name, range }]) => {
        const item = parent.children.get(id) ?? controller.createTestItem(id, name, file);
        item.range = rangeOf(range);
        return item;
      }),
    );
  }

  /** Takes a file, or a folder with all that is in it. */
  remove(place: vscode.Uri): void {
    const removed = place.toString();
    this.#removeIf((id) => id === removed || id.startsWith(`${removed}/`));
  }

  dispose(): void {
    this.#controller?.dispose();
  }

  #removeIf(isGone: (id: string) => boolean): void {
    const files = this.#controller?.items;
    files?.replace(itemsOf(files).filter(({ id }) => !isGone(id)));
  }

  #madeController(): vscode.TestController {
    if (this.#controller === undefined) {
      this.#controller = vscode.tests.createTestController("gfc", "gfc");
      this.#controller.refreshHandler = () => this.updateAll();
      this.#setUp(this.#controller);
    }
    return this.#controller;
  }
}

/** `gfc test` reads the disk, so an untitled document has no tests to offer. */
export function isTestable(document: vscode.TextDocument): boolean {
  return vscode.languages.match({ scheme: "file", pattern: testFilePattern }, document) > 0;
}
