import * as vscode from "vscode";

import manifest from "../package.json" with { type: "json" };
import { listTests } from "./gfc_test.ts";
import { configurationFor, debugType, type Launch, testAround, withAbsolutePaths } from "./launch.ts";
import { mapBeside } from "./ownership.ts";
import type { Program } from "./program.ts";

type Configuration = vscode.DebugConfiguration & Launch;

const debuggableLanguages = manifest.contributes.debuggers.flatMap(({ languages }) => languages);

/** Saves the active file, and gives what debugs it, or the test that the cursor is in. */
async function configurationAtCursor(program: Program): Promise<Configuration | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.scheme !== "file" || !debuggableLanguages.includes(editor.document.languageId)) {
    void vscode.window.showInformationMessage(
      "To debug, open an .sbl or .sba file that is on the disk, or a recording.",
    );
    return undefined;
  }
  const { document } = editor;
  if (document.isDirty && !(await document.save())) return undefined;
  // Formatting on save can move the cursor, so it is read only now.
  const line = editor.selection.active.line + 1;
  // If the file cannot be listed, the launch fails too, and reports the reason in full.
  const listing = await listTests(program.require(), document.fileName).catch(() => undefined);
  const test = testAround(document.getText(), listing?.tests ?? [], line);
  const map = test === undefined ? await mapBeside(document.fileName) : undefined;
  return { ...configurationFor(document.fileName, test), ...(map === undefined ? {} : { map }) };
}

export async function startDebugging(
  configuration: Configuration,
  options?: vscode.DebugSessionOptions,
): Promise<boolean> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(configuration.program));
  return vscode.debug.startDebugging(folder, configuration, options);
}

/** Starts `gfc dap`, for a configuration of launch.json or for the active file. */
export function provideLaunching(program: Program): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider(debugType, {
      async resolveDebugConfiguration(_folder, configuration) {
        // Without a launch.json, the configuration has at most `noDebug`.
        if ("request" in configuration) return configuration;
        const atCursor = await configurationAtCursor(program);
        return atCursor && { ...(configuration as object), ...atCursor };
      },
      resolveDebugConfigurationWithSubstitutedVariables(folder, configuration) {
        // Without a program, it is the adapter that says what is missing.
        if (typeof configuration.program !== "string" || configuration.program === "") return configuration;
        return withAbsolutePaths(configuration as Configuration, folder?.uri.fsPath);
      },
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory(debugType, {
      // VS Code starts no session in an untrusted workspace.
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(program.require(), ["dap"]),
    }),
    vscode.commands.registerCommand("gfc.debugFile", async () => {
      if (!vscode.workspace.isTrusted) return;
      const configuration = await configurationAtCursor(program);
      if (configuration !== undefined) await startDebugging(configuration);
    }),
  );
}
