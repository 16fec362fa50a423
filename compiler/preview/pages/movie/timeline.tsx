import { scaleLinear } from "d3-scale";
import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import { at, clamp, extent } from "../common/lists.ts";
import { ZoomButtons } from "../common/pan_zoom.tsx";
import { usePlaces } from "../common/places.tsx";
import { useSize } from "../common/size.ts";
import { numberText } from "../common/text.ts";
import type { Clock } from "../common/transport.tsx";
import type { Key, Movie, Stream, Value } from "./data.ts";
import { Lane, partLook } from "./lanes.tsx";
import { sampleBetween, type Values } from "./player.ts";

const leftMargin = 58;
const rightMargin = 18;
const leastFramesInView = 4;
/** Streams times samples, so that a movie of very many streams is drawn more coarsely and no more slowly. */
const sampleBudget = 100_000;

function Reading({ stream, value }: { stream: Stream; value: Value | null }): ComponentChildren {
  if (!Array.isArray(value)) return value;
  return value.map((number, part) => (
    <span key={part} class={`part ${partLook(stream, part)}`}>
      {stream.dimensions > 1 && <i>{partLook(stream, part)} </i>}
      {numberText(number)}{" "}
    </span>
  ));
}

/** The stretch of time in view, which moves on when the playhead leaves it. */
function useWindow({ now, last, stepsPerSecond }: Clock, { streams }: Movie) {
  const [zoom, setZoom] = useState(1);
  const start = useRef(0);
  // A movie's end, and a key there, may lie between two frames.
  const [, lastKey] = extent(streams.map(({ keys }) => (keys.at(-1)?.time ?? 0) * stepsPerSecond));
  const whole = Math.max(clamp(lastKey, last, last + 1), 1);
  const span = whole / zoom;
  if (now < start.current || now > start.current + span) start.current = now - span / 10;
  start.current = clamp(start.current, 0, whole - span);
  const zoomBy = (factor: number) => {
    const next = clamp(zoom * factor, 1, Math.max(1, whole / leastFramesInView));
    start.current = now - ((now - start.current) * zoom) / next;
    setZoom(next);
  };
  return { from: start.current / stepsPerSecond, to: (start.current + span) / stepsPerSecond, zoomBy };
}

interface Props {
  movie: Movie;
  clock: Clock;
  values: Values;
  onPick: (key: Key) => void;
}

/** Every stream on one axis. Dragging on it scrubs, and the wheel with Ctrl zooms. */
export function Timeline({ movie, clock, values, onPick }: Props): ComponentChildren {
  const { reveal } = usePlaces();
  const [box, { width }] = useSize<HTMLDivElement>();
  const { from, to, zoomBy } = useWindow(clock, movie);
  const x = useMemo(
    () => scaleLinear([from, to], [leftMargin, Math.max(width - rightMargin, leftMargin + 1)]),
    [from, to, width],
  );
  const lanes = useMemo(() => {
    const samples = sampleBetween(
      movie,
      from,
      to,
      Math.ceil(clamp(sampleBudget / movie.streams.length, 40, Math.max(width, 40))),
    );
    return movie.streams.map((stream, index) => <Lane {...{ stream, index, samples, x, width, onPick }} />);
  }, [movie, x]);

  const scrub = (event: TargetedPointerEvent<HTMLDivElement>) => {
    const { target, currentTarget, pointerId } = event;
    if (event.type === "pointerdown" && target instanceof Element && target.matches("svg, svg :not(.key *)"))
      currentTarget.setPointerCapture(pointerId);
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    clock.seek(clamp(x.invert(event.clientX - currentTarget.getBoundingClientRect().left), from, to) * movie.fps);
  };
  const onWheel = (event: WheelEvent) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / 200));
  };
  return (
    <div class="drawing">
      <div
        class="timeline"
        ref={box}
        role="group"
        aria-label="Streams"
        onPointerDown={scrub}
        onPointerMove={scrub}
        onWheel={onWheel}
      >
        <div class="lanes">
          <svg class="ruler" width={width} height={26} aria-hidden="true">
            {x.ticks(width / 90).map((time) => (
              <text key={time} class="soft" x={x(time)} y={13}>
                {time} s
              </text>
            ))}
          </svg>
          {movie.streams.map((stream, index) => (
            <section key={index} class="lane" aria-label={stream.name}>
              <header>
                <button
                  class="link"
                  onClick={() => {
                    reveal(stream.place);
                  }}
                >
                  {stream.name}
                </button>
                <span class="aside">
                  {[stream.interpolator, ...stream.watchers]
                    .filter((word, i, all) => all.indexOf(word) === i)
                    .join(" · ")}
                </span>
                <span class="reading">
                  <Reading stream={stream} value={at(values, index)} />
                </span>
              </header>
              {lanes[index]}
            </section>
          ))}
          <div class="playhead" style={{ left: `${x(clock.now / movie.fps)}px` }} />
        </div>
      </div>
      <footer>
        <ZoomButtons
          zoomBy={zoomBy}
          fit={() => {
            zoomBy(0);
          }}
        />
      </footer>
    </div>
  );
}
