import * as vscode from "vscode";

import { sourcePattern } from "./languages.ts";
import { offerHelp, type Program } from "./program.ts";

/** The manifest has its schema. */
interface Definition extends vscode.TaskDefinition {
  command: "check" | "build";
  arguments?: string[];
}

const offered: Definition[] = [
  { type: "gfc", command: "check" },
  { type: "gfc", command: "build", arguments: ["-o", "out"] },
];

function taskFor(gfc: string, definition: Definition, scope: vscode.WorkspaceFolder | vscode.TaskScope): vscode.Task {
  const { command, arguments: rest = [] } = definition;
  const execution = new vscode.ProcessExecution(gfc, [command, "--format", "concise", ...rest]);
  const task = new vscode.Task(definition, scope, command, "gfc", execution, "$gfc");
  task.group = vscode.TaskGroup.Build;
  task.detail = ["gfc", command, ...rest].join(" ");
  return task;
}

async function foldersWithSources(): Promise<vscode.WorkspaceFolder[]> {
  const folders: vscode.WorkspaceFolder[] = [];
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    const sources = await vscode.workspace.findFiles(new vscode.RelativePattern(folder, sourcePattern), undefined, 1);
    if (sources.length > 0) folders.push(folder);
  }
  return folders;
}

export function provideTasks(program: Program): vscode.Disposable {
  return vscode.tasks.registerTaskProvider("gfc", {
    async provideTasks() {
      const search = program.search();
      if (!vscode.workspace.isTrusted || "problem" in search) return [];
      const folders = await foldersWithSources();
      return folders.flatMap((folder) => offered.map((definition) => taskFor(search.found, definition, folder)));
    },
    resolveTask({ definition, scope = vscode.TaskScope.Workspace }) {
      if (!vscode.workspace.isTrusted) return undefined;
      const search = program.search();
      if ("found" in search) return taskFor(search.found, definition as Definition, scope);
      void offerHelp(search.problem);
      return undefined;
    },
  });
}
