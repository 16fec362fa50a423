// What a film asks of the viewer: a loop's choice, or a hyper's clicks.
import { useRef } from "preact/hooks";

import { useKeys } from "./keys.ts";
import { FilmText, type Props, useFocus } from "./parts.tsx";
import type { Playback } from "./playback.ts";
import type { Hyper } from "./story.ts";

type PromptProps = Props & { playback: Playback };

function Bar({ kind, share }: { kind: string; share: number }) {
  return (
    <span class={`bar ${kind}`} aria-hidden="true">
      <span style={{ transform: `scaleX(${share})` }} />
    </span>
  );
}

export function Choices({ cinema, words, playback }: PromptProps) {
  const group = useFocus<HTMLDivElement>();
  // The buttons go at once, even if another loop follows.
  const taking = (choose: () => void) => () => {
    choose();
    cinema.onChange();
  };
  const choices = playback.showing.offers.map((offer, index) => {
    const text = offer.label[cinema.language] ?? "";
    const label = text === "" ? `${words.choice} ${index + 1}` : <FilmText cinema={cinema} text={text} />;
    return { label, act: taking(playback.choose.bind(playback, offer)) };
  });
  if (!cinema.hasTimeLimits) choices.push({ label: words.doNothing, act: taking(playback.letPass.bind(playback)) });

  const moveFocus = (step: number) => () => {
    const buttons = [...(group.current?.querySelectorAll("button") ?? [])];
    const from = buttons.findIndex((button) => button === document.activeElement);
    buttons.at(from < 0 ? Math.min(step, 0) : (from + step) % buttons.length)?.focus();
  };
  // The left arrow starts at the choice on the left.
  const sideways = (step: number) => () => {
    moveFocus(document.activeElement === group.current ? -step : step)();
  };
  useKeys({
    ...Object.fromEntries(choices.map(({ act }, index) => [index + 1, act])),
    arrowleft: sideways(-1),
    arrowright: sideways(1),
    arrowup: moveFocus(-1),
    arrowdown: moveFocus(1),
  });
  return (
    <div class="choices" role="group" aria-label={words.choices} aria-describedby="offers" tabIndex={-1} ref={group}>
      <div id="offers">
        {choices.map(({ label, act }, index) => (
          <button key={index} aria-keyshortcuts={String(index + 1)} onClick={act}>
            <kbd aria-hidden="true">{index + 1}</kbd>
            {label}
          </button>
        ))}
      </div>
      {cinema.hasTimeLimits && <Bar kind="time" share={playback.timeLeft} />}
    </div>
  );
}

export function HyperPrompt({ cinema, words, playback, hyper }: PromptProps & { hyper: Hyper }) {
  const button = useFocus<HTMLButtonElement>();
  const click = playback.click.bind(playback);
  useKeys({ " ": click, enter: click });
  // Two fingers that drum make no clicks, and a screen reader may make nothing else.
  const hasCountedPress = useRef(false);
  return (
    <>
      <button
        class="hyper"
        ref={button}
        onPointerDown={() => {
          hasCountedPress.current = true;
          click();
        }}
        onClick={() => {
          if (!hasCountedPress.current) click();
          hasCountedPress.current = false;
        }}
      >
        <strong>
          <FilmText cinema={cinema} text={hyper.message[cinema.language]} />
        </strong>{" "}
        <span>{`${words.keepPressing} × ${hyper.clicks}`}</span>
        <Bar kind="clicks" share={playback.clicks / hyper.clicks} />
        {cinema.hasTimeLimits && <Bar kind="time" share={playback.timeLeft} />}
      </button>
      {!cinema.hasTimeLimits && <button onClick={playback.letPass.bind(playback)}>{words.doNothing}</button>}
    </>
  );
}
