import type { ComponentChildren } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { type DebuggerStop, DebuggerStopContext } from "../common/editor.ts";
import { Listing } from "../common/listing.tsx";
import { at, latest } from "../common/lists.ts";
import { Panel } from "../common/panel.tsx";
import { fileNameOf, usePlaces } from "../common/places.tsx";
import { startPage } from "../common/shell.tsx";
import { classes } from "../common/text.ts";
import { type Clock, Transport, useClock } from "../common/transport.tsx";
import type { Action, Part, Sentence, Playback } from "./data.ts";
import { useSound } from "./sound.ts";
import { Stage } from "./stage.tsx";
import "./style.css";

const roles = ["actor", "patient"];
const mostActionsDrawn = 400;

/** At the very end of a sentence, one that has only just ended still counts. */
function runningAction({ actions }: Part, sentence: Sentence, tick: number): Action | undefined {
  const action = latest(actions, tick, ({ start }) => start);
  return action !== undefined && (tick < action.end || action.end === sentence.end) ? action : undefined;
}

interface Props {
  sentence: Sentence;
  clock: Clock;
}

function Script({
  role,
  isDebugged,
  sentence,
  clock,
}: Props & { role: number; isDebugged: boolean }): ComponentChildren {
  const { sources, reveal } = usePlaces();
  const part = at(sentence.parts, role);
  const { source, actions, character } = part;
  const pick = (line: number) => {
    const action = actions.find((other) => other.line === line);
    if (action !== undefined) clock.seek(action.start);
    reveal(source === null ? null : [source, line]);
  };
  const name = source !== null && <span class="aside">{fileNameOf(at(sources, source))}</span>;
  return (
    <Panel
      title={character === at(roles, role) ? character : `${at(roles, role)}: ${character}`}
      class={classes({ script: true, [at(roles, role)]: true, debugged: isDebugged })}
      tools={name}
    >
      {source === null ? (
        <p class="aside">It has no script for this verb, and so only idles.</p>
      ) : (
        <Listing source={at(sources, source)} line={runningAction(part, sentence, clock.now)?.line} onPick={pick} />
      )}
    </Panel>
  );
}

/** What each character does in this sentence, side by side in time. */
function Score({ sentence, clock }: Props): ComponentChildren {
  const { reveal } = usePlaces();
  const share = (ticks: number) => `${(100 * ticks) / Math.max(1, sentence.end - sentence.start)}%`;
  const lasting = useMemo(
    () => sentence.parts.map(({ actions }) => actions.filter(({ start, end }) => end > start)),
    [sentence],
  );
  const rows = useMemo(
    () =>
      sentence.parts.map(({ source, character }, role) => (
        <div key={role} class={`track ${at(roles, role)}`} role="group" aria-label={`What the ${character} does`}>
          {at(lasting, role)
            .slice(0, mostActionsDrawn)
            .map(({ name, line, start, end }) => (
              <button
                key={line}
                title={`${name}, line ${line}`}
                style={{ left: share(start - sentence.start), width: share(end - start) }}
                onClick={() => {
                  clock.seek(start);
                  reveal(source === null ? null : [source, line]);
                }}
              >
                {name}
              </button>
            ))}
        </div>
      )),
    [sentence, reveal],
  );
  return (
    <>
      <div class="score">
        {rows}
        <div class="playhead" style={{ left: share(clock.now - sentence.start) }} />
      </div>
      {lasting.some(({ length }) => length > mostActionsDrawn) && (
        <p class="aside cut-short">The strip has only the first {mostActionsDrawn} actions of a script.</p>
      )}
    </>
  );
}

function Sentences({ playback, sentence, clock }: Props & { playback: Playback }): ComponentChildren {
  const { reveal } = usePlaces();
  useEffect(() => {
    const row = document.querySelector<HTMLElement>(".sentences [aria-current=true]");
    row?.closest("ol")?.scrollTo(0, row.offsetTop - 40);
  }, [sentence]);
  return useMemo(
    () => (
      <Panel title="Sentences" class="sentences">
        <ol class="rows">
          {playback.sentences.map((other, index) => (
            <li key={index}>
              <button
                class="row"
                aria-current={other === sentence}
                onClick={() => {
                  clock.seek(other.start);
                  reveal(other.place);
                }}
              >
                <span>{other.text}</span>
                <span class="aside end">{(other.start / playback.ticksPerSecond).toFixed(1)} s</span>
              </button>
            </li>
          ))}
        </ol>
      </Panel>
    ),
    [sentence],
  );
}

/**
 * Pauses at the debugger's tick, and gives the role whose script it has stopped in, until the reader goes elsewhere. A
 * tick that the playback does not reach is kept for the next one.
 */
function useFollowing(clock: Clock, playback: Playback): number | undefined {
  const stop = useContext(DebuggerStopContext);
  const reached = useRef<DebuggerStop | undefined>(undefined);
  useLayoutEffect(() => {
    if (stop === undefined || stop === reached.current) return;
    if (stop.tick <= clock.last) reached.current = stop;
    clock.pauseAt(stop.tick);
  }, [stop, playback]);
  const role = stop?.tick === clock.now ? stop.monster : undefined;
  useLayoutEffect(() => document.querySelector(".script.debugged")?.scrollIntoView({ block: "nearest" }), [stop, role]);
  return role;
}

function AnimationPage({ view: playback }: { view: Playback }): ComponentChildren {
  const { reveal } = usePlaces();
  const clock = useClock(playback.sentences.at(-1)?.end ?? 0, playback.ticksPerSecond);
  const debuggedRole = useFollowing(clock, playback);
  const [hasSound, setSound] = useState(true);
  const unplayable = useSound(playback, clock, hasSound);
  const sentence = latest(playback.sentences, clock.now, ({ start }) => start) ?? at(playback.sentences, 0);
  const pick = (role: number | null) => {
    const part = sentence.parts[role ?? -1];
    const line = part && (latest(part.actions, clock.now, ({ start }) => start)?.line ?? 1);
    reveal(line !== undefined && typeof part?.source === "number" ? [part.source, line] : sentence.place);
  };
  return (
    <>
      <Transport clock={clock} unit="tick">
        {playback.sounds.length > 0 && (
          <button
            aria-pressed={hasSound}
            onClick={() => {
              setSound(!hasSound);
            }}
          >
            Sound
          </button>
        )}
      </Transport>
      <div class="split">
        <div class="theatre">
          <Stage playback={playback} tick={clock.now} label={sentence.text} onPick={pick} />
          <p class="caption">{sentence.text}</p>
          <Score sentence={sentence} clock={clock} />
        </div>
        <div class="side">
          {playback.sentences.length > 1 && <Sentences playback={playback} sentence={sentence} clock={clock} />}
          {sentence.parts.map((_, role) => (
            <Script key={role} role={role} isDebugged={role === debuggedRole} sentence={sentence} clock={clock} />
          ))}
          {unplayable.length > 0 && (
            <Panel title="Sound">
              <p class="aside">This browser cannot play {unplayable.join(", ")}.</p>
            </Panel>
          )}
        </div>
      </div>
    </>
  );
}

startPage("animation", AnimationPage);
