// The log of what has played.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { at } from "../common/lists.ts";
import { ShowMore, usePortion } from "../common/more.tsx";
import { useSize } from "../common/size.ts";
import { classes } from "../common/text.ts";
import { type Linking, Subtitles, Tag, WatchButton } from "./links.tsx";
import type { Passage, Screening } from "./player.ts";
import { hasMedia, isFilm, latestStep, segmentsOf, type Watch } from "./takes.ts";

const shownAtFirst = 200;

interface PassageProps extends Linking {
  passage: Passage;
  step: number;
  isOld: boolean;
  watch: Watch;
}

function PassageItem({ passage, step, isOld, watch, film, onPick }: PassageProps): ComponentChildren {
  const component = at(film.components, passage.component);
  const choice = component.role === "choice" ? at(component.links, passage.link).name : "";
  const remark = passage.isSkipped ? "skipped" : passage.isBlocked ? `blocked, so ${choice}` : choice + passage.reason;
  return (
    <li class={classes({ [component.role]: true, old: isOld })}>
      <p class="aside">
        <Tag id={passage.component} tabIndex={-1} film={film} onPick={onPick} /> {component.noun}
        {remark !== "" && `: ${remark}`}{" "}
        {hasMedia(film) && isFilm(component) && !passage.isSkipped && (
          <WatchButton
            name={component.tag}
            tabIndex={-1}
            watch={() => {
              watch({ step });
            }}
          />
        )}
      </p>
      <Subtitles segments={segmentsOf(component, passage.track)} />
    </li>
  );
}

export function Transcript({
  screening,
  ...props
}: Linking & { screening: Screening; watch: Watch }): ComponentChildren {
  const entries = screening.legs
    .flat()
    .map((passage, step) => ({ passage, step }))
    .filter(({ passage }) => at(props.film.components, passage.component).role !== "terminal");
  const portion = usePortion(entries.length, shownAtFirst);
  const firstNew = latestStep(screening);

  // Earlier steps come in above those that are being read, which must stay where they are.
  const [list, size] = useSize<HTMLDivElement>();
  const fromEnd = list.current === null ? 0 : list.current.scrollHeight - list.current.scrollTop;
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight - fromEnd), [portion.hidden]);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [screening]);
  // The latest step stays in view when the panel shrinks, unless the reader is busy with another.
  const lastHeight = useRef(0);
  useLayoutEffect(() => {
    const wasAtEnd = fromEnd <= lastHeight.current + 1;
    if (wasAtEnd && list.current?.matches(":focus-within") === false)
      list.current.scrollTop = list.current.scrollHeight;
    lastHeight.current = size.height;
  }, [size]);
  return (
    <div class="transcript" ref={list} role="log" aria-label="What has played" tabIndex={0}>
      <ShowMore portion={portion} which="earlier" />
      <ol>
        {entries.slice(portion.hidden).map(({ passage, step }) => (
          <PassageItem key={step} passage={passage} step={step} isOld={step < firstNew} {...props} />
        ))}
      </ol>
    </div>
  );
}
