// One stream through time: its curves and keys, its texts, or its commands.
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import type { ComponentChildren } from "preact";

import { at, countUntil, extent, range } from "../common/lists.ts";
import { pressable } from "../common/places.tsx";
import { numberText, shortened } from "../common/text.ts";
import type { Key, Stream, Value } from "./data.ts";
import { keysWithin, type Sample } from "./player.ts";

const curveHeight = 112;
const stripHeight = 32;
/** Keys that are nearer than this are thinned. */
const pixelsPerKey = 7;
/** With more keys than this in a lane, Tab passes them by. */
const mostTabStops = 30;

export interface LaneProps {
  stream: Stream;
  /** The stream's, in each sample. */
  index: number;
  samples: Sample[];
  /** From seconds to pixels. */
  x: ScaleLinear<number, number>;
  width: number;
  onPick: (key: Key) => void;
}

export function partLook({ dimensions }: Stream, part: number): string {
  return dimensions === 1 ? "scalar" : at(["x", "y", "z"], part);
}

function valueText(value: Value): string {
  return typeof value === "string" ? value : value.map(numberText).join(", ");
}

function visibleKeys({ stream, x }: LaneProps): Key[] {
  const [from = 0, to = 0] = x.domain();
  return keysWithin(stream.keys, from, to, x.invert(pixelsPerKey) - x.invert(0));
}

function KeyButton({
  props,
  drawn,
  count,
  children,
}: {
  props: LaneProps;
  drawn: Key;
  count: number;
  children: ComponentChildren;
}): ComponentChildren {
  const label = `${props.stream.name} at ${drawn.time} s: ${valueText(drawn.value)}`;
  return (
    <g
      class="key"
      {...pressable(
        label,
        () => {
          props.onPick(drawn);
        },
        count <= mostTabStops,
      )}
    >
      <title>{label}</title>
      {children}
    </g>
  );
}

function Curves(props: LaneProps): ComponentChildren {
  const { stream, index, samples, x, width } = props;
  const keys = visibleKeys(props);
  const numbersOf = (value: Value | null) => (Array.isArray(value) ? value : []);
  const sampled = samples.flatMap(({ values }) => numbersOf(at(values, index)));
  const [low, high] = extent(sampled.filter(Number.isFinite));
  const y = scaleLinear([low, high], [curveHeight - 10, 10]);
  const levels = Number.isFinite(high - low) && sampled.length > 0 ? y.ticks(3) : [];
  const levelText = (level: number) => (Math.abs(level) < 1e7 ? String(level) : level.toExponential());
  const pathOf = (part: number) => {
    const heightOf = ({ values }: Sample) => y(numbersOf(at(values, index))[part] ?? NaN);
    return (
      line<Sample>(({ time }) => x(time), heightOf)
        .defined((sample) => Number.isFinite(heightOf(sample)))
        .digits(1)(samples) ?? ""
    );
  };
  return (
    <>
      <path class="grid" d={levels.map((level) => `M${x.range()[0] ?? 0},${y(level)}H${width}`).join("")} />
      {levels.map((level) => (
        <text key={level} class="soft level" x={(x.range()[0] ?? 0) - 9} y={y(level)}>
          {levelText(level)}
        </text>
      ))}
      {range(stream.dimensions).map((part) => (
        <path key={part} class={`curve ${partLook(stream, part)}`} d={pathOf(part)} />
      ))}
      {keys.map((key) => (
        <KeyButton key={key.time} props={props} drawn={key} count={keys.length}>
          {numbersOf(key.value).map(
            (number, part) =>
              Number.isFinite(y(number)) && (
                <path
                  key={part}
                  class={partLook(stream, part)}
                  d={`M${x(key.time)},${y(number) - 5.5}l5.5,5.5l-5.5,5.5l-5.5,-5.5z`}
                />
              ),
          )}
        </KeyButton>
      ))}
    </>
  );
}

/** Each text lasts until the next. */
function Texts(props: LaneProps): ComponentChildren {
  const { stream, x } = props;
  const [[from = 0], [left = 0, right = 0]] = [x.domain(), x.range()];
  const current = stream.keys[Math.max(0, countUntil(stream.keys, from, ({ time }) => time) - 1)];
  const keys = [
    ...(current === undefined ? [] : [current]),
    ...visibleKeys(props).filter(({ time }) => time > (current?.time ?? 0)),
  ];
  return keys.map((key, index) => {
    const start = index === 0 ? left : x(key.time);
    const width = Math.max(2, Math.min(right, x(keys[index + 1]?.time ?? Infinity) || right) - start - 2);
    return (
      <KeyButton key={key.time} props={props} drawn={key} count={keys.length}>
        <rect class="span" x={start} y={4} width={width} height={stripHeight - 8} rx={4} />
        <text x={start + 7} y={stripHeight / 2}>
          {shortened(valueText(key.value), width - 12)}
        </text>
      </KeyButton>
    );
  });
}

/** Commands that are too close to tell apart share a flag. A text goes before its flag where there is no room after. */
function Commands(props: LaneProps): ComponentChildren {
  const { stream, x, width } = props;
  const keys = visibleKeys(props);
  const gap = x.invert(pixelsPerKey) - x.invert(0);
  return keys.map((key, index) => {
    const first = stream.keys.indexOf(key);
    const text = stream.keys
      .slice(
        first,
        countUntil(stream.keys, key.time + gap, ({ time }) => time),
      )
      .map(({ value }) => value)
      .join("; ");
    const [here, before, next] = [x(key.time), keys[index - 1], keys[index + 1]];
    const roomAfter = (next === undefined ? width : x(next.time)) - here - 18;
    const roomBefore = next === undefined ? (here - (before === undefined ? 0 : x(before.time))) / 2 - 12 : 0;
    const isBefore = roomAfter < 40 && roomBefore > roomAfter;
    return (
      <KeyButton key={key.time} props={props} drawn={{ ...key, value: text }} count={keys.length}>
        <path class="command" d={`M${here - 6},8h12v10l-6,7l-6,-7z`} />
        <text
          class="halo"
          x={here + (isBefore ? -11 : 11)}
          y={stripHeight / 2}
          text-anchor={isBefore ? "end" : "start"}
        >
          {shortened(text, isBefore ? roomBefore : roomAfter)}
        </text>
      </KeyButton>
    );
  });
}

export function Lane(props: LaneProps): ComponentChildren {
  const { stream, x, width } = props;
  const height = stream.dimensions > 0 ? curveHeight : stripHeight;
  const Contents = stream.dimensions > 0 ? Curves : stream.isCommands ? Commands : Texts;
  return (
    <svg width={width} height={height} role="group" aria-label={`Keys of ${stream.name}`}>
      <path
        class="grid"
        d={x
          .ticks(width / 90)
          .map((time) => `M${x(time)},0V${height}`)
          .join("")}
      />
      <Contents {...props} />
    </svg>
  );
}
