// Asks the debugger where a source is. A recording's may be anywhere in the workspace, or only in the recording.
import path from "node:path";

import * as vscode from "vscode";

interface Source {
  name?: string;
  path?: string;
  sourceReference?: number;
}

/** The address at which the debugger itself opens a source, so that there is only one editor of it. */
function uriOf({ name, path: file, sourceReference }: Source, session: vscode.DebugSession): vscode.Uri {
  if (file === undefined) return vscode.debug.asDebugSourceUri({ path: name, sourceReference }, session);
  // In a remote window, VS Code has turned the adapter's path into a URI.
  return vscode.Uri.file(file.startsWith("vscode-remote:") ? vscode.Uri.parse(file).path : file);
}

/** Nothing unless just one of the program's sources has that file's name. */
export async function sourceNamed(session: vscode.DebugSession, file: string): Promise<vscode.Uri | undefined> {
  const { sources } = (await session.customRequest("loadedSources")) as { sources: Source[] };
  const [source, another] = sources.filter(({ name }) => name === path.basename(file));
  return source === undefined || another !== undefined ? undefined : uriOf(source, session);
}
