import * as vscode from "vscode";

import { byTestId } from "./gfc_test.ts";
import { sourcePattern } from "./languages.ts";
import { type FoundTest, hasTestBlocks } from "./test_search.ts";

/** On SBL's tests and their files, and not on expectations. */
export const testBlockTag = new vscode.TestTag("sbl");

type Search = (file: vscode.Uri) => Promise<FoundTest[] | undefined>;

export function itemsOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return Array.from(collection, ([, item]) => item);
}

/** The files that have tests, and the tests in each. */
export class TestTree implements vscode.Disposable {
  readonly #search: Search;
  /** The latest search of each file. Searches can finish in any order, and only this one counts. */
  readonly #searches = new Map<string, ReturnType<Search>>();
  readonly #setUp: (controller: vscode.TestController) => void;
  #controller: vscode.TestController | undefined;
  #searchOfAll: Promise<void> | undefined;

  /** The controller is made for the first test that is found, since it brings the Testing view with it. */
  constructor(search: Search, setUp: (controller: vscode.TestController) => void) {
    this.#search = search;
    this.#setUp = setUp;
  }

  updateAll(): Promise<void> {
    return (this.#searchOfAll = this.#searchAll());
  }

  /** Waits until the whole workspace has been searched, so that a run of all tests leaves none out. */
  async whenComplete(): Promise<void> {
    await this.#searchOfAll;
  }

  async #searchAll(): Promise<void> {
    const open = vscode.workspace.textDocuments.filter(isTestable).map(({ uri }) => uri);
    const files = [...(await vscode.workspace.findFiles(sourcePattern)), ...open];
    const byId = new Map(files.map((file) => [file.toString(), file]));
    this.#removeIf((id) => !byId.has(id));
    for (const file of byId.values()) await this.update(file);
  }

  async update(file: vscode.Uri): Promise<void> {
    const search = this.#search(file);
    this.#searches.set(file.toString(), search);
    const found = await search;
    if (found === undefined || this.#searches.get(file.toString()) !== search) return;
    const tests = byTestId(found);
    if (tests.size === 0) {
      this.remove(file);
      return;
    }
    const controller = this.#madeController();
    const parent =
      controller.items.get(file.toString()) ??
      controller.createTestItem(file.toString(), vscode.workspace.asRelativePath(file), file);
    parent.tags = hasTestBlocks(file) ? [testBlockTag] : [];
    controller.items.add(parent);
    parent.children.replace(
      Array.from(tests, ([id, { name, range }]) => {
        const item = parent.children.get(id) ?? controller.createTestItem(id, name, file);
        item.range = range;
        item.tags = parent.tags;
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
    for (const id of this.#searches.keys()) {
      if (!isGone(id)) continue;
      this.#searches.delete(id);
      this.#controller?.items.delete(id);
    }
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
  return vscode.languages.match({ scheme: "file", pattern: sourcePattern }, document) > 0;
}
