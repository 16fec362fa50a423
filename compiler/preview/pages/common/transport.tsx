import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { clamp } from "./lists.ts";

/** Time in whole steps, such as frames or ticks, from 0 to `last`. */
export interface Clock {
  now: number;
  last: number;
  stepsPerSecond: number;
  speed: number;
  isPlaying: boolean;
  /** Changes whenever time does anything but run on. */
  run: Run;
  seek: (step: number) => void;
  toggle: () => void;
  /** Goes back to 0, and plays or stands there. */
  rewind: (isPlaying: boolean) => void;
  setSpeed: (speed: number) => void;
}

interface Run {
  from: number;
  speed: number;
  isPlaying: boolean;
}

/** It stands at the start until it is told to play, and stops at the end. `onEnd` hears when it has played to there. */
export function useClock(last: number, stepsPerSecond: number, onEnd?: () => void): Clock {
  const latestOnEnd = useRef(onEnd);
  latestOnEnd.current = onEnd;
  const [{ run, step }, setState] = useState({ run: { from: 0, speed: 1, isPlaying: false }, step: 0 });
  const now = Math.min(step, last);
  const change = (changes: Partial<Run>) => {
    setState((old) => {
      const next = { ...old.run, from: Math.min(old.step, last), ...changes };
      return { run: next, step: next.from };
    });
  };
  useLayoutEffect(() => {
    if (!run.isPlaying) return undefined;
    const start = performance.now();
    const advance = () => {
      const reached = run.from + Math.floor(((performance.now() - start) / 1000) * stepsPerSecond * run.speed);
      if (reached >= last) {
        change({ from: last, isPlaying: false });
        latestOnEnd.current?.();
        return;
      }
      setState((old) => (old.run === run && old.step !== reached ? { run, step: reached } : old));
      frame = requestAnimationFrame(advance);
    };
    let frame = requestAnimationFrame(advance);
    return () => {
      cancelAnimationFrame(frame);
    };
  }, [run]);
  useLayoutEffect(() => {
    if (run.isPlaying) change({});
  }, [last, stepsPerSecond]);

  return {
    now,
    last,
    stepsPerSecond,
    speed: run.speed,
    isPlaying: run.isPlaying,
    run,
    seek: (target) => {
      change({ from: clamp(Math.round(target), 0, last) });
    },
    toggle: () => {
      change(now === last && !run.isPlaying ? { from: 0, isPlaying: true } : { isPlaying: !run.isPlaying });
    },
    rewind: (isPlaying) => {
      change({ from: 0, isPlaying });
    },
    setSpeed: (speed) => {
      change({ speed });
    },
  };
}

/** Space plays and pauses, and the comma and the full stop step, unless a control has a use for them. */
function useShortcuts(clock: Clock): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const isTaken = (selector: string) => event.target instanceof Element && event.target.matches(selector);
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || isTaken("select, input:not([type=range])"))
        return;
      if (event.key === " " && !isTaken("button, summary")) clock.toggle();
      else if (event.key === "," || event.key === ".") clock.seek(clock.now + (event.key === "," ? -1 : 1));
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKeyDown);
    return () => {
      removeEventListener("keydown", onKeyDown);
    };
  });
}

const speeds = [0.25, 0.5, 1, 2, 4];

function Icon({ path }: { path: string }): ComponentChildren {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

interface Props {
  clock: Clock;
  /** What a step is called. */
  unit: string;
  children?: ComponentChildren;
}

export function Transport({ clock, unit, children }: Props): ComponentChildren {
  useShortcuts(clock);
  const seconds = (step: number) => (step / clock.stepsPerSecond).toFixed(2);
  return (
    <div class="transport" role="group" aria-label="Playback">
      <button class="primary" aria-label={clock.isPlaying ? "Pause" : "Play"} onClick={clock.toggle}>
        <Icon path={clock.isPlaying ? "M3 2h4v12H3zM9 2h4v12H9z" : "M4 2l10 6-10 6z"} />
      </button>
      <div class="buttons">
        <button
          aria-label={`Previous ${unit}`}
          onClick={() => {
            clock.seek(clock.now - 1);
          }}
        >
          <Icon path="M3 3h2v10H3zM13 3v10L6 8z" />
        </button>
        <button
          aria-label={`Next ${unit}`}
          onClick={() => {
            clock.seek(clock.now + 1);
          }}
        >
          <Icon path="M11 3h2v10h-2zM3 3v10l7-5z" />
        </button>
      </div>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${seconds(clock.now)} seconds`}
        min={0}
        max={clock.last}
        value={clock.now}
        onInput={(event) => {
          clock.seek(event.currentTarget.valueAsNumber);
        }}
      />
      <span class="time" role="timer">
        <b>{seconds(clock.now)}</b> / {seconds(clock.last)} s{" "}
        <span class="step">
          {unit} {clock.now}
        </span>
      </span>
      <select
        aria-label="Speed"
        value={clock.speed}
        onChange={(event) => {
          clock.setSpeed(Number(event.currentTarget.value));
        }}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}
