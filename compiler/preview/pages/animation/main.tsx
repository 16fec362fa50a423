import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { Listing } from "../common/listing.tsx";
import { at, latest } from "../common/lists.ts";
import { Panel } from "../common/panel.tsx";
import { usePlaces } from "../common/places.tsx";
import { startPage } from "../common/shell.tsx";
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

function Script({ role, sentence, clock }: Props & { role: number }): ComponentChildren {
  const { sources, reveal } = usePlaces();
  const part = at(sentence.parts, role);
  const { source, actions, character } = part;
  const pick = (line: number) => {
    const action = actions.find((other) => other.line === line);
    if (action !== undefined) clock.seek(action.start);
    reveal(source === null ? null : [source, line]);
  };
  const name = source !== null && <span class="aside">{at(sources, source).name.split("/").at(-1)}</span>;
  return (
    <Panel
      title={character === at(roles, role) ? character : `${at(roles, role)}: ${character}`}
      class={`script ${at(roles, role)}`}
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
  const rows = useMemo(
    () =>
      sentence.parts.map(({ source, actions, character }, role) => (
        <div key={role} class={`track ${at(roles, role)}`} role="group" aria-label={`What the ${character} does`}>
          {actions
            .filter(({ start, end }) => end > start)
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
    <div class="score">
      {rows}
      <div class="playhead" style={{ left: share(clock.now - sentence.start) }} />
    </div>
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

function AnimationPage({ view: playback }: { view: Playback }): ComponentChildren {
  const { reveal } = usePlaces();
  const clock = useClock(playback.sentences.at(-1)?.end ?? 0, playback.ticksPerSecond);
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
      <div class="split">
        <div class="theatre">
          <Stage playback={playback} tick={clock.now} label={sentence.text} onPick={pick} />
          <p class="caption">{sentence.text}</p>
          <Score sentence={sentence} clock={clock} />
        </div>
        <div class="side">
          {playback.sentences.length > 1 && <Sentences playback={playback} sentence={sentence} clock={clock} />}
          {sentence.parts.map((_, role) => (
            <Script key={role} role={role} sentence={sentence} clock={clock} />
          ))}
          {unplayable.length > 0 && (
            <Panel title="Sound">
              <p class="aside">This browser cannot play {unplayable.join(", ")}.</p>
            </Panel>
          )}
        </div>
      </div>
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
    </>
  );
}

startPage("animation", AnimationPage);
