import * as vscode from "vscode";

export async function openManual(extension: vscode.Uri): Promise<void> {
  await vscode.commands.executeCommand(
    "markdown.showPreview",
    vscode.Uri.joinPath(extension, "dist/manual/editors.md"),
  );
}
