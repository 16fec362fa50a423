// The talk between a page and the editor that shows it. vscode-extension/src/preview.ts is the other side.
import type { PageData } from "./data.ts";

type ToEditor = { type: "ready" } | { type: "reveal"; file: string; line: number };
/** A failure is why gfc gave no data at all. */
export type FromEditor<View> = { type: "data"; data: PageData<View> } | { type: "failure"; message: string };

declare const acquireVsCodeApi: (() => { postMessage(message: ToEditor): void }) | undefined;

/** Absent in a browser. */
export const editor = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : undefined;

export function listenToEditor<View>(hear: (message: FromEditor<View>) => void): void {
  if (editor === undefined) return;
  addEventListener("message", (event: MessageEvent<FromEditor<View>>) => {
    if (event.origin === origin) hear(event.data);
  });
  editor.postMessage({ type: "ready" });
}
