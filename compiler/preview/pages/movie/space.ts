// A camera in a movie's space, which is right-handed with y up.
import { scaleLinear } from "d3-scale";

import { at, clamp, extent, range } from "../common/lists.ts";
import type { Camera, Movie, Value } from "./data.ts";
import { anglesTowards, type Values } from "./player.ts";

export type Vector = [x: number, y: number, z: number];

const vector = (part: (axis: 0 | 1 | 2) => number): Vector => [part(0), part(1), part(2)];
export const along = (from: Vector, way: Vector, times: number) => vector((axis) => from[axis] + way[axis] * times);
export const minus = (a: Vector, b: Vector) => along(a, b, -1);
export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export interface Axes {
  right: Vector;
  up: Vector;
  forward: Vector;
}

/** With no roll. At a heading and a pitch of 0, in radians, forward is −z. */
export function axesOf(heading: number, pitch: number): Axes {
  const [sinHeading, cosHeading, sinPitch, cosPitch] = [
    Math.sin(heading),
    Math.cos(heading),
    Math.sin(pitch),
    Math.cos(pitch),
  ];
  return {
    right: [cosHeading, 0, -sinHeading],
    up: [sinHeading * sinPitch, cosPitch, cosHeading * sinPitch],
    forward: [-sinHeading * cosPitch, sinPitch, -cosHeading * cosPitch],
  };
}

export interface Pose extends Axes {
  location: Vector;
  look: Vector | undefined;
  /** Half the picture's height, at a distance of 1. */
  slope: number;
  heading: number;
  pitch: number;
}

/** Its squares would overflow otherwise. */
export function isDrawable(value: Value | null): value is number[] {
  return Array.isArray(value) && value.every((number) => Math.abs(number) < 1e100);
}

/** An angle that the look point leaves open stays as it was `before`. */
export function poseOf(camera: Camera, values: Values, { defaultFov }: Movie, before: Pose | undefined): Pose {
  const read = (stream: number | null) => {
    const value = stream === null ? null : at(values, stream);
    return isDrawable(value) ? value : undefined;
  };
  const location = (read(camera.location) ?? [0, 0, 0]) as Vector;
  const look = read(camera.look) as Vector | undefined;
  const angles = look === undefined ? [0, 0] : anglesTowards(location, look);
  const slope = Math.tan((clamp(read(camera.fov)?.[0] ?? defaultFov, 1, 179) * Math.PI) / 360);
  const heading = angles[0] ?? before?.heading ?? 0;
  const pitch = angles[1] ?? before?.pitch ?? 0;
  return { location, look, slope, heading, pitch, ...axesOf(heading, pitch) };
}

export interface Ground {
  height: number;
  /** Between two lines. */
  step: number;
  lines: [Vector, Vector][];
}

/** A grid under some points. It is at y = 0 unless that is far from them, or above one. */
export function groundUnder(points: Vector[]): Ground {
  const spans = range(3).map((axis) => extent(points.map((point) => at(point, axis))));
  const size =
    Math.max(...spans.map(([low, high]) => high - low)) ||
    Math.max(10, ...spans.flat().map((end) => Math.abs(end) / 1e6));
  const [first = 0, second = 1] = scaleLinear([0, size], [0, 1]).ticks(8);
  const step = second - first;
  const marks = (axis: number) => {
    const [low, high] = at(spans, axis);
    const start = Math.floor(low / step) - 1;
    return range(Math.ceil(high / step) + 2 - start).map((index) => (start + index) * step);
  };
  const [xs, zs, [lowest]] = [marks(0), marks(2), at(spans, 1)];
  const height = lowest > size ? lowest - step : Math.min(0, lowest);
  const line = (x1: number, z1: number, x2: number, z2: number): [Vector, Vector] => [
    [x1, height, z1],
    [x2, height, z2],
  ];
  const [[left, right], [back, front]] = [extent(xs), extent(zs)];
  return {
    height,
    step,
    lines: [...xs.map((x) => line(x, back, x, front)), ...zs.map((z) => line(left, z, right, z))],
  };
}
