import * as vscode from "vscode";

import {
  type AdapterMessage,
  debugType,
  describeTicks,
  goToTickRequest,
  type Launch,
  tickEvent,
  tickTyped,
  type Time,
} from "./launch.ts";

export interface Pause {
  session: vscode.DebugSession;
  launch: Launch;
  time: Time;
  /** The thread that stopped, or that the user has picked since. */
  threadId: number | undefined;
}

/** The tick at which each debug session last stopped. It is shown in the status bar, and the user can go to another. */
export class Ticks implements vscode.Disposable {
  /** By the session's id, with the one that stopped last at the end. */
  readonly #pauses = new Map<string, Pause>();
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #status = vscode.window.createStatusBarItem("tick", vscode.StatusBarAlignment.Left);
  readonly #subscriptions: vscode.Disposable;

  /** Fires when a session stops or ends, and when the user picks another of its monsters. */
  readonly onDidChange = this.#changed.event;

  constructor() {
    this.#status.name = "gfc Tick";
    this.#status.command = "gfc.goToTick";
    this.#status.tooltip = "Go to Tick";
    this.#subscriptions = vscode.Disposable.from(
      this.#changed,
      this.#status,
      vscode.debug.registerDebugAdapterTrackerFactory(debugType, {
        createDebugAdapterTracker: (session) => this.#trackerOf(session),
      }),
      vscode.debug.onDidChangeActiveStackItem((item) => {
        const pause = item && this.#pauses.get(item.session.id);
        if (item === undefined || pause === undefined || pause.threadId === item.threadId) return;
        this.#set(item.session, { ...pause, threadId: item.threadId });
      }),
      vscode.debug.onDidTerminateDebugSession((session) => {
        this.#set(session, undefined);
      }),
      vscode.debug.onDidChangeActiveDebugSession(() => {
        this.#showStatus();
      }),
      vscode.commands.registerCommand("gfc.goToTick", () => this.#askForTick()),
    );
  }

  /** That of the session which the user is looking at. */
  get active(): Pause | undefined {
    return this.#pauses.get(vscode.debug.activeDebugSession?.id ?? "");
  }

  latestOf(program: string): Pause | undefined {
    return [...this.#pauses.values()].findLast(({ launch }) => launch.program === program);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #trackerOf(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    const launch = session.configuration as vscode.DebugConfiguration & Launch;
    let time: Time | undefined;
    return {
      onDidSendMessage: (message: AdapterMessage) => {
        if (message.event === tickEvent) time = message.body;
        if (message.event === "stopped" && time !== undefined) {
          this.#set(session, { session, launch, time, threadId: message.body.threadId });
        }
      },
    };
  }

  #set(session: vscode.DebugSession, pause: Pause | undefined): void {
    this.#pauses.delete(session.id);
    if (pause !== undefined) this.#pauses.set(session.id, pause);
    this.#showStatus();
    this.#changed.fire();
  }

  #showStatus(): void {
    const tick = this.active?.time.tick;
    this.#status.text = `$(history) Tick ${tick ?? ""}`;
    if (tick === undefined) this.#status.hide();
    else this.#status.show();
  }

  async #askForTick(): Promise<void> {
    if (this.active === undefined) {
      void vscode.window.showInformationMessage("Pause the debugger first, and then go to a tick.");
      return;
    }
    const { session, time } = this.active;
    const help = `Type a tick ${describeTicks(time)}, or a distance such as -25.`;
    const typed = await vscode.window.showInputBox({
      title: "Go to Tick",
      prompt: help,
      value: String(time.tick),
      validateInput: (text) => (tickTyped(text, time) === undefined ? help : undefined),
    });
    if (typed !== undefined) await session.customRequest(goToTickRequest, { tick: tickTyped(typed, time) });
  }
}
