// The panel in which a take is watched: its clip, or else a title card, with its voices and subtitles.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { editor } from "../common/editor.ts";
import { at, extent } from "../common/lists.ts";
import { Message } from "../common/problems.tsx";
import { counted } from "../common/text.ts";
import { Transport, useClock } from "../common/transport.tsx";
import type { Film, MediaFile } from "./data.ts";
import { Media, type Outcome } from "./media.tsx";
import type { Screening } from "./player.ts";
import { type Cue, type Take, takeAt, type Watch } from "./takes.ts";

const leastSecondsOfCard = 1;
/** A voice is loaded this long before it speaks. */
const secondsAhead = 3;

/** A new one starts its take afresh. */
export interface Showing {
  cue: Cue;
  startsPlaying: boolean;
}

function lastFrameOf({ segments }: Take, clip: Outcome | undefined, fps: number): number {
  const seconds = clip !== undefined && "seconds" in clip && clip.seconds > 0 ? clip.seconds : leastSecondsOfCard;
  return extent([Math.round(seconds * fps), ...segments.map(({ frames }) => frames[1] + 1)])[1];
}

function LeftOut({ media }: Film): ComponentChildren {
  const count = media.filter(({ bytes, needsConverting }) => bytes === null && !needsConverting).length;
  if (count === 0 || editor !== undefined) return null;
  return (
    <p class="aside">
      The page has no room for {counted(count, "file")}, which it can play only from the film's folder.
    </p>
  );
}

interface Props {
  film: Film;
  take: Take;
  showing: Showing;
  watch: Watch;
}

function TakeScreen({ film, take, showing, watch }: Props): ComponentChildren {
  const { component, segments, next } = take;
  const [isMuted, setMuted] = useState(false);
  const [outcomes, setOutcomes] = useState<ReadonlyMap<string, Outcome>>(new Map());
  const clip = component.clip === null ? undefined : at(film.media, component.clip);
  const clipOutcome = clip && outcomes.get(clip.name);
  const clock = useClock(lastFrameOf(take, clipOutcome, film.fps), film.fps, {
    onEnd: () => {
      if (next !== undefined) watch(next);
    },
  });

  // Until a clip has loaded, the take's length is not known, so the clock waits.
  const isLoading = clip !== undefined && clipOutcome === undefined;
  const started = useRef<Showing | undefined>(undefined);
  useLayoutEffect(() => {
    if (started.current === showing) return;
    if (!isLoading || !showing.startsPlaying) started.current = showing;
    clock.rewind(showing.startsPlaying && !isLoading);
  }, [showing, isLoading]);

  const played = (file: MediaFile) => ({
    file,
    clock,
    isMuted,
    onOutcome: (outcome: Outcome) => {
      setOutcomes((old) => new Map(old).set(file.name, outcome));
    },
  });
  const voices = segments.flatMap(({ voice, frames }, index) =>
    voice === null ? [] : [{ file: at(film.media, voice), frames, index }],
  );
  const isNear = ([first, last]: [number, number], ahead = 0) => clock.now >= first - ahead && clock.now <= last;
  const failures = [clipOutcome, ...voices.map(({ file }) => outcomes.get(file.name))].flatMap((outcome) =>
    outcome !== undefined && "failure" in outcome ? outcome.failure : [],
  );
  const hasPicture = clip !== undefined && (clipOutcome === undefined || "seconds" in clipOutcome);
  return (
    <section class="screen" aria-label="Screen">
      <div class="picture">
        {clip !== undefined && <Media key={clip.name} kind="video" frames={[0, Infinity]} {...played(clip)} />}
        <h2 class={hasPicture ? "corner" : "card"}>{component.tag}</h2>
        {voices
          .filter(({ frames }) => isNear(frames, secondsAhead * film.fps))
          .map(({ file, frames, index }) => (
            <Media key={`${index} ${file.name}`} kind="audio" frames={frames} {...played(file)} />
          ))}
      </div>
      <div class="spoken">
        {segments.map(
          ({ frames, subtitle }, index) => isNear(frames) && subtitle !== "" && <p key={index}>{subtitle}</p>,
        )}
      </div>
      <Transport clock={clock} unit="frame">
        <button
          aria-pressed={!isMuted}
          onClick={() => {
            setMuted(!isMuted);
          }}
        >
          Sound
        </button>
      </Transport>
      <div class="remarks">
        {failures[0] !== undefined && (
          <p class="warning" role="alert">
            <Message text={failures[0]} />
          </p>
        )}
        <LeftOut {...film} />
      </div>
    </section>
  );
}

export function Screen({ screening, ...props }: Omit<Props, "take"> & { screening: Screening }): ComponentChildren {
  const { film, showing } = props;
  const take = useMemo(() => takeAt(film, screening, showing.cue), [film, screening, showing]);
  return take && <TakeScreen take={take} {...props} />;
}
