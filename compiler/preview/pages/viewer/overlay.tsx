// All that lies over the picture while the film plays.
import { useLayoutEffect, useRef } from "preact/hooks";

import { useKeys } from "./keys.ts";
import { FilmText, type Props } from "./parts.tsx";
import type { Playback } from "./playback.ts";
import { Choices, HyperPrompt } from "./prompts.tsx";

/** After the viewer has acted, the next prompt waits this long, so that a double click does not answer it too. */
const settlingMilliseconds = 400;
/** Space pauses, except for this long after a hyper, since the viewer may still be pressing it. */
const calmingMilliseconds = 1500;
/** The controls fade once the pointer has been still for this long. */
const idleMilliseconds = 3000;

const icons = {
  pause: "M8 5v14M16 5v14",
  skip: "M6 6l8 6-8 6zM18 6v12",
  subtitles: "M3 5h18v14H3zM7 15h6M16 15h1M7 11h1M11 11h6",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

export function toggleFullScreen(): void {
  if (!document.fullscreenEnabled) return;
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // A browser that refuses leaves the film in its window, which is all that there is to tell.
  change.catch(() => undefined);
}

/** Gives the milliseconds since one of these events last came. */
function useTimeSince(...events: string[]): number {
  const last = useRef(performance.now());
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const name of events)
      addEventListener(name, () => (last.current = performance.now()), { signal: listening.signal });
    return listening.abort.bind(listening, null);
  }, []);
  return performance.now() - last.current;
}

function Controls({ cinema, words, playback }: Props & { playback: Playback }) {
  const { hasSubtitles } = cinema.store.kept;
  const toggleSubtitles = cinema.change.bind(cinema, { hasSubtitles: !hasSubtitles });
  const skip = cinema.skip.bind(cinema);
  const lastHyper = useRef(-Infinity);
  if (playback.showing.hyper !== null) lastHyper.current = performance.now();
  const isCalm = performance.now() - lastHyper.current > calmingMilliseconds;
  useKeys({ " ": isCalm ? cinema.pause : undefined, c: toggleSubtitles, s: skip });

  const control = (name: keyof typeof icons, key: string, act: () => void, state = {}) => (
    <button
      aria-label={words[name]}
      title={`${words[name]} (${key})`}
      aria-keyshortcuts={key}
      onClick={({ currentTarget, detail }) => {
        // After a click of the mouse, Space is still for the film.
        if (detail > 0) currentTarget.blur();
        act();
      }}
      {...state}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icons[name]} />
      </svg>
    </button>
  );
  return (
    <div class={useTimeSince("pointermove", "pointerdown") > idleMilliseconds ? "controls idle" : "controls"}>
      {control("pause", "P", cinema.pause)}
      {control("skip", "S", skip, { "aria-disabled": !playback.isDecided })}
      {control("subtitles", "C", toggleSubtitles, { "aria-pressed": hasSubtitles })}
      {document.fullscreenEnabled && control("fullScreen", "F", toggleFullScreen)}
    </div>
  );
}

export function Overlay({ cinema, words, playback }: Props & { playback: Playback }) {
  const { hyper } = playback.showing;
  const props = { cinema, words, playback };
  const isSettled = useTimeSince("click") > settlingMilliseconds;
  const showsChoices = useRef(false);
  showsChoices.current = playback.awaitsChoice && (isSettled || showsChoices.current);
  const isHit = hyper !== null && playback.shortcut === hyper.hit;
  const failure = playback.failure && words[`${playback.failure}Failed`];
  const notice = isHit ? words.succeeded : (failure ?? (playback.isLoading ? words.loading : undefined));
  const subtitles = cinema.store.kept.hasSubtitles
    ? playback.lines.map(({ subtitle }) => subtitle[cinema.language])
    : [];
  return (
    <div class="overlay">
      <h1 class="unseen">
        <FilmText cinema={cinema} text={cinema.title} />
      </h1>
      <div class="notice" role="status">
        {notice !== undefined && <p>{notice}</p>}
      </div>
      <div class="subtitles" aria-live="polite">
        {subtitles.filter(Boolean).map((text) => (
          <p key={text}>
            <FilmText cinema={cinema} text={text} />
          </p>
        ))}
      </div>
      {showsChoices.current && <Choices key={playback.showing.tag} {...props} />}
      {hyper !== null && playback.awaitsClicks && <HyperPrompt {...props} hyper={hyper} />}
      <Controls {...props} />
    </div>
  );
}
