// A page holds a window of a long run. In an editor, it asks for another window to reach a tick outside its own.
import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";

import { DebuggerStopContext, editor } from "../common/editor.ts";
import { clamp } from "../common/lists.ts";
import { Message } from "../common/problems.tsx";
import type { Clock } from "../common/transport.tsx";
import type { Replay } from "./data.ts";

/** How many ticks a window should have before the wanted one, when nothing says how many a window can hold. */
const usualLead = 250;

function isInWindow({ firstTick, lastTick }: Replay, tick: number): boolean {
  return firstTick <= tick && tick <= lastTick;
}

function nearestInRun({ run }: Replay, tick: number): number {
  return clamp(tick, run.firstTick, run.lastTick ?? Infinity);
}

/** When a run is over, the debugger is at the tick after its last, and sees what the last has left. */
function tickToShow({ run }: Replay, tick: number): number {
  return tick - 1 === run.lastTick ? tick - 1 : tick;
}

/**
 * The start of a window with this tick in its middle. If that window proves too short to hold the tick, the start that
 * follows from it is nearer, so the search ends.
 */
function startAround({ firstTick, lastTick, run }: Replay, tick: number): number {
  const half = Math.floor((lastTick - firstTick) / 2);
  return Math.max(run.firstTick, tick - (lastTick === run.lastTick ? Math.max(half, usualLead) : half));
}

export interface Navigation {
  /** Moving it gives up the tick that is wanted. */
  clock: Clock;
  /** Pauses at the nearest tick of the run, which need not be in the window. */
  goTo: (tick: number) => void;
  /** A tick that the reader or the debugger wants, and that is not in the window. */
  missing: number | undefined;
}

/** Follows the debugger. The tick that is wanted is sought in each new replay, until the reader goes elsewhere. */
export function useNavigation(clock: Clock, replay: Replay | undefined): Navigation {
  const stop = useContext(DebuggerStopContext);
  const [wanted, setWanted] = useState<{ tick: number } | undefined>(undefined);
  const askedFrom = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    setWanted(stop);
  }, [stop]);
  const target = wanted && replay && tickToShow(replay, wanted.tick);
  useLayoutEffect(() => {
    if (target === undefined || replay === undefined) return;
    clock.pauseAt(target);
    if (isInWindow(replay, target)) askedFrom.current = undefined;
    else if (nearestInRun(replay, target) === target) {
      const from = startAround(replay, target);
      if (from !== askedFrom.current) editor?.postMessage({ type: "window", from });
      askedFrom.current = from;
    }
  }, [wanted, replay]);

  const givingUp =
    <Given extends unknown[]>(move: (...given: Given) => void) =>
    (...given: Given) => {
      setWanted(undefined);
      move(...given);
    };
  return {
    clock: { ...clock, seek: givingUp(clock.seek), pauseAt: givingUp(clock.pauseAt), toggle: givingUp(clock.toggle) },
    goTo: (tick) => {
      setWanted(replay && { tick: nearestInRun(replay, tick) });
    },
    missing: target === undefined || replay === undefined || isInWindow(replay, target) ? undefined : target,
  };
}

function adviceFor(replay: Replay, missing: number | undefined): string {
  if (missing === undefined)
    return editor === undefined ? "To see others, give `gfc preview` the option `--from TICK`." : "";
  if (nearestInRun(replay, missing) !== missing)
    return `The debugger is at tick ${missing}, which this replay does not have.`;
  if (editor !== undefined) return `Loading tick ${missing}…`;
  return `To see tick ${missing}, give \`gfc preview\` the option \`--from ${missing}\`.`;
}

/** Says which part of the run the page holds, unless that is all of it. */
export function WindowNote({ replay, goTo, missing }: Navigation & { replay: Replay }): ComponentChildren {
  const { firstTick, lastTick, run } = replay;
  const [hasEarlier, hasLater] = [firstTick > run.firstTick, lastTick !== run.lastTick];
  if (!hasEarlier && !hasLater && missing === undefined) return null;
  const whole = run.lastTick === null ? "goes on after them" : `has ticks ${run.firstTick} to ${run.lastTick}`;
  const move = (label: string, isPossible: boolean, tick: number) => (
    <button
      disabled={!isPossible}
      onClick={() => {
        goTo(tick);
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="notice window" role="group" aria-label="Window">
      <p aria-live="polite">
        This page shows{" "}
        <b>
          ticks {firstTick} to {lastTick}
        </b>
        . The {run.noun} {whole}. <Message text={adviceFor(replay, missing)} />
      </p>
      {editor !== undefined && (
        <div class="buttons">
          {move("Earlier", hasEarlier, firstTick - 1)}
          {move("Later", hasLater, lastTick + 1)}
        </div>
      )}
    </div>
  );
}
