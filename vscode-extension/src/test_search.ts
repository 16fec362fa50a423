import { readFile } from "node:fs/promises";
import path from "node:path";

import * as vscode from "vscode";
import { SymbolKind } from "vscode-languageclient/node";

import { listTests, mayHaveExpectations } from "./gfc_test.ts";
import { extensionsWhere } from "./languages.ts";
import type { Program } from "./program.ts";
import type { Server } from "./server.ts";

export interface FoundTest {
  name: string;
  range: vscode.Range;
}

export function hasTestBlocks(file: vscode.Uri): boolean {
  return extensionsWhere((facts) => facts.hasTestBlocks).includes(path.extname(file.fsPath).toLowerCase());
}

/** These come from the outline, which has them even while the file has errors. */
async function testBlocksIn(server: Server, file: vscode.Uri): Promise<FoundTest[] | undefined> {
  return (await server.symbolsOf(file))
    ?.filter(({ kind, detail }) => kind === SymbolKind.Event && detail === "test")
    .map(({ name, range: { start, end } }) => ({
      name,
      range: new vscode.Range(start.line, start.character, end.line, end.character),
    }));
}

async function expectationsIn(program: Program, file: vscode.Uri): Promise<FoundTest[] | undefined> {
  const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === file.toString());
  const unsaved = document?.isDirty ? document.getText() : undefined;
  try {
    // A dictionary can have thousands of scripts, and few of them are worth starting gfc for.
    if (!mayHaveExpectations(unsaved ?? (await readFile(file.fsPath, "latin1")))) return [];
    const { tests, errors } = await listTests(program.require(), file.fsPath, unsaved);
    if (errors.length > 0) return undefined;
    return tests.map(({ name, line }) => ({ name, range: new vscode.Range(line - 1, 0, line - 1, 0) }));
  } catch {
    return undefined;
  }
}

/** A file's tests or expectations, with its unsaved edits; or nothing if they cannot be known at present. */
export function testsIn(server: Server, program: Program, file: vscode.Uri): Promise<FoundTest[] | undefined> {
  return hasTestBlocks(file) ? testBlocksIn(server, file) : expectationsIn(program, file);
}
