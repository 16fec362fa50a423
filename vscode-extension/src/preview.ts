// Shows `gfc preview`'s page beside a source. compiler/preview/pages/common/editor.ts is the page's side.
import { readFile, stat } from "node:fs/promises";
import path from "node:path";

import * as vscode from "vscode";

import { outputOf } from "./gfc_output.ts";
import { extensionsWhere, isGfcDocument, patternFor, sourcePattern } from "./languages.ts";
import type { Program } from "./program.ts";

/** How long typing must pause before the page follows it. */
const pauseMilliseconds = 150;
/** A file goes to the page in one message. */
const mostBytesSent = 256 * 1024 * 1024;
/** Those that a browser is likely to play, and VOC, which gfc converts. */
const mediaExtensions = [
  ".png",
  ".wav",
  ".voc",
  ".flac",
  ".mp3",
  ".ogg",
  ".opus",
  ".m4a",
  ".webm",
  ".mp4",
  ".m4v",
  ".ogv",
  ".mov",
  ".mkv",
];
/** What a preview reads, beside the sources that have extensions of their own. */
const otherInputs = [...extensionsWhere(({ isShared }) => isShared), ".toml", ...mediaExtensions];

type FromPage = { type: "ready" } | { type: "reveal"; file: string; line: number } | { type: "read"; file: string };
type ToPage = { type: "data"; data: unknown } | { type: "failure"; message: string };

function isInput(document: vscode.TextDocument): boolean {
  const extension = path.extname(document.fileName).toLowerCase();
  return document.uri.scheme === "file" && (isGfcDocument(document) || otherInputs.includes(extension));
}

function unsavedTexts(): string {
  const unsaved = vscode.workspace.textDocuments.filter((document) => document.isDirty && isInput(document));
  return JSON.stringify(Object.fromEntries(unsaved.map((document) => [document.uri.fsPath, document.getText()])));
}

/** Nothing for a file that cannot be read, or is too large. */
async function contentsOf(file: string): Promise<Uint8Array | undefined> {
  try {
    // VS Code would send a Buffer as JSON, a number at a time.
    return (await stat(file)).size > mostBytesSent ? undefined : new Uint8Array(await readFile(file));
  } catch {
    return undefined;
  }
}

function failurePage(message: string): string {
  const text = message.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'"><p role="alert">${text}</p>`;
}

/** The page is loaded once, and then given only new data, so that it keeps its place. */
class Preview {
  readonly panel: vscode.WebviewPanel;
  readonly #file: vscode.Uri;
  readonly #program: Program;
  readonly #sourceColumn = vscode.window.activeTextEditor?.viewColumn ?? vscode.ViewColumn.One;
  #hasPage = false;
  #isClosed = false;
  #news: ToPage | undefined;
  #lastData = "";
  #timer: NodeJS.Timeout | undefined;
  #run: AbortController | undefined;

  constructor(file: vscode.Uri, program: Program) {
    this.#file = file;
    this.#program = program;
    this.panel = vscode.window.createWebviewPanel(
      "gfc.preview",
      `Preview ${path.basename(file.fsPath)}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] },
    );
    this.panel.webview.onDidReceiveMessage((message: FromPage) => {
      if (message.type === "reveal") void this.#reveal(message.file, message.line);
      else if (message.type === "read") void this.#send(message.file);
      else if (this.#news !== undefined) void this.panel.webview.postMessage(this.#news);
    });
    this.panel.onDidChangeViewState(() => {
      this.refreshSoon();
    });
    this.panel.onDidDispose(() => {
      this.#isClosed = true;
      this.#cancel();
    });
    void this.#refresh();
  }

  /** One that is hidden waits until it is shown. */
  refreshSoon(): void {
    this.#cancel();
    if (this.panel.visible) this.#timer = setTimeout(() => void this.#refresh(), pauseMilliseconds);
  }

  /** Another gfc may have another page. */
  reload(): void {
    this.#hasPage = false;
    this.refreshSoon();
  }

  #cancel(): void {
    clearTimeout(this.#timer);
    this.#run?.abort();
  }

  async #refresh(): Promise<void> {
    const { signal } = (this.#run = new AbortController());
    try {
      const search = this.#program.search();
      if ("problem" in search) throw new Error(search.problem);
      const words = ["preview", "--unsaved", "--format", this.#hasPage ? "json" : "html", "-o", "-"];
      const output = await outputOf(search.found, words, { file: this.#file.fsPath, input: unsavedTexts(), signal });
      if (signal.aborted) return;
      if (!this.#hasPage) this.#load(output, true);
      else if (output !== this.#lastData) this.#tell({ type: "data", data: JSON.parse(output) }, output);
    } catch (error) {
      if (signal.aborted) return;
      const message = error instanceof Error ? error.message : String(error);
      if (this.#hasPage) this.#tell({ type: "failure", message }, "");
      else this.#load(failurePage(message), false);
    }
  }

  #load(html: string, isPage: boolean): void {
    this.panel.webview.html = html;
    this.#hasPage = isPage;
    this.#news = undefined;
    this.#lastData = "";
  }

  #tell(news: ToPage, data: string): void {
    this.#news = news;
    this.#lastData = data;
    void this.panel.webview.postMessage(news);
  }

  #pathOf(name: string): string {
    return path.resolve(path.dirname(this.#file.fsPath), name);
  }

  /** Gives the page a clip or a voice that gfc had no room for in it. */
  async #send(name: string): Promise<void> {
    const bytes = await contentsOf(this.#pathOf(name));
    if (!this.#isClosed) await this.panel.webview.postMessage({ type: "file", file: name, bytes });
  }

  async #reveal(name: string, line: number): Promise<void> {
    const file = vscode.Uri.file(this.#pathOf(name));
    const shown = vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === file.fsPath);
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    try {
      await vscode.window.showTextDocument(file, { viewColumn: shown?.viewColumn ?? this.#sourceColumn, selection });
    } catch {
      void vscode.window.showWarningMessage(`${name} cannot be opened.`);
    }
  }
}

/** The command that opens a file's preview, and all that keeps the open ones current. */
export function providePreviews(program: Program): vscode.Disposable {
  const previews = new Map<string, Preview>();
  const refreshAll = () => {
    for (const preview of previews.values()) preview.refreshSoon();
  };
  const onEdit = (document: vscode.TextDocument) => {
    if (isInput(document)) refreshAll();
  };
  const open = (file = vscode.window.activeTextEditor?.document.uri) => {
    if (file?.scheme !== "file") {
      void vscode.window.showInformationMessage("A preview is of a source on the disk. Open one, or save this one.");
      return;
    }
    const known = previews.get(file.fsPath);
    if (known !== undefined) {
      known.panel.reveal(undefined, true);
      return;
    }
    const preview = new Preview(file, program);
    previews.set(file.fsPath, preview);
    preview.panel.onDidDispose(() => previews.delete(file.fsPath));
  };
  const watchers = [sourcePattern, patternFor(otherInputs)].map((pattern) =>
    vscode.workspace.createFileSystemWatcher(pattern),
  );
  return vscode.Disposable.from(
    vscode.commands.registerCommand("gfc.preview", open),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      onEdit(document);
    }),
    vscode.workspace.onDidCloseTextDocument(onEdit),
    program.onDidChange(() => {
      for (const preview of previews.values()) preview.reload();
    }),
    ...watchers.flatMap((watcher) => [
      watcher,
      watcher.onDidChange(refreshAll),
      watcher.onDidCreate(refreshAll),
      watcher.onDidDelete(refreshAll),
    ]),
  );
}
