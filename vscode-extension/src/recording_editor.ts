import * as vscode from "vscode";

import { startDebugging } from "./debug_launch.ts";
import { pausedSource } from "./debug_sources.ts";
import type { Pause, Ticks } from "./debug_ticks.ts";
import { configurationFor } from "./launch.ts";
import { messagePage } from "./message_page.ts";

const manageTrust = "workbench.trust.manage";

/** The tab of a `.nird`. It starts the debugger, and gives way to the source and the preview at the first stop. */
class RecordingTab {
  readonly #file: vscode.Uri;
  readonly #panel: vscode.WebviewPanel;
  #isClosed = false;

  constructor(file: vscode.Uri, panel: vscode.WebviewPanel, ticks: Ticks) {
    this.#file = file;
    this.#panel = panel;
    const firstStop = ticks.onDidChange(() => {
      const pause = ticks.latestOf(file.fsPath);
      if (pause === undefined) return;
      firstStop.dispose();
      void this.#giveWay(pause);
    });
    const trust = vscode.workspace.onDidGrantWorkspaceTrust(() => this.#debug());
    panel.onDidDispose(() => {
      this.#isClosed = true;
      vscode.Disposable.from(firstStop, trust).dispose();
    });
    panel.webview.options = { enableCommandUris: [manageTrust] };
    const current = ticks.latestOf(file.fsPath);
    if (current === undefined) void this.#debug();
    else {
      firstStop.dispose();
      void this.#giveWay(current);
    }
  }

  #say(message: string, links?: Record<string, string>): void {
    if (!this.#isClosed) this.#panel.webview.html = messagePage(message, links);
  }

  async #debug(): Promise<void> {
    if (this.#file.scheme !== "file") {
      this.#say("A recording can be debugged only from the disk.");
    } else if (!vscode.workspace.isTrusted) {
      const links = { "Manage Workspace Trust": `command:${manageTrust}` };
      this.#say("A recording can be debugged once you trust this workspace.", links);
    } else {
      this.#say("Opening the recording in the debugger…");
      const configuration = { ...configurationFor(this.#file.fsPath), tick: "last" };
      const hasStarted = await startDebugging(configuration).catch(() => false);
      if (!hasStarted)
        this.#say("The debugger did not start. To try again, close this tab and open the recording anew.");
    }
  }

  /** The source comes first. Without it this group would close, and the debugger would open it over the preview. */
  async #giveWay(pause: Pause): Promise<void> {
    try {
      const { viewColumn } = this.#panel;
      const source = await pausedSource(pause);
      if (source !== undefined) await vscode.window.showTextDocument(source, { viewColumn, preview: false });
    } catch {
      // The debugger has gone on already, or has opened the source first.
    }
    this.#panel.dispose();
    await vscode.commands.executeCommand("gfc.preview", this.#file);
  }
}

/** Opening a recording debugs it, paused at its last tick. */
export function provideRecordingEditor(ticks: Ticks): vscode.Disposable {
  return vscode.window.registerCustomEditorProvider("gfc.recording", {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    resolveCustomEditor({ uri }, panel) {
      new RecordingTab(uri, panel, ticks);
    },
  });
}
