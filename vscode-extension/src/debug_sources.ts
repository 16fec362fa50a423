// Asks the debugger where a source is. A recording's may be anywhere in the workspace, or only in the recording.
import path from "node:path";

import * as vscode from "vscode";

import type { Pause } from "./debug_ticks.ts";

interface Source {
  name?: string;
}

export async function pausedSource({ session, threadId }: Pause): Promise<vscode.Uri | undefined> {
  const { stackFrames } = (await session.customRequest("stackTrace", { threadId, levels: 1 })) as {
    stackFrames: { source?: Source }[];
  };
  const source = stackFrames[0]?.source;
  return source && vscode.debug.asDebugSourceUri(source, session);
}

/** Nothing unless just one of the program's sources has that file's name. */
export async function sourceNamed({ session }: Pause, file: string): Promise<vscode.Uri | undefined> {
  const { sources } = (await session.customRequest("loadedSources")) as { sources: Source[] };
  const [source, another] = sources.filter(({ name }) => name === path.basename(file));
  return source === undefined || another !== undefined ? undefined : vscode.debug.asDebugSourceUri(source, session);
}
