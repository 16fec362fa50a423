import * as vscode from "vscode";

import { isBlankOrComment, sharedLanguageOf } from "./ownership.ts";

function firstLineOf(document: vscode.TextDocument): string {
  for (let number = 0; number < document.lineCount; number++) {
    const { text } = document.lineAt(number);
    if (!isBlankOrComment(text)) return text;
  }
  return "";
}

/** Gives gfc's own files of a shared extension their language. The manifest's patterns could not tell them apart. */
export function claimSharedFiles(): vscode.Disposable {
  // A document is claimed only once, so that a language which the user picks afterwards stays.
  const claimed = new WeakSet<vscode.TextDocument>();
  const claim = async (document: vscode.TextDocument | undefined) => {
    if (document?.uri.scheme !== "file") return;
    const language = await sharedLanguageOf(document.uri.fsPath, firstLineOf(document));
    if (language === undefined || document.isClosed || claimed.has(document)) return;
    claimed.add(document);
    await vscode.languages.setTextDocumentLanguage(document, language);
  };
  for (const document of vscode.workspace.textDocuments) void claim(document);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(claim),
    // Its `.axi` may have been written since it was opened.
    vscode.window.onDidChangeActiveTextEditor((editor) => claim(editor?.document)),
  );
}
