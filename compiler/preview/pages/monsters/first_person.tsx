import type { ComponentChildren, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { at } from "../common/lists.ts";
import { arrowOf } from "../common/pan_zoom.tsx";
import type { Moment } from "./moment.ts";
import { drawView, screenHeight, screenWidth, type Sighting } from "./ray_caster.ts";

const radiansPerKey = Math.PI / 12;
const radiansPerPixel = 0.006;

interface Props {
  walls: string[];
  moment: Moment;
  viewer: { body: number; heading: number };
  turn: (radians: number) => void;
  onPick: (body: number) => void;
}

/** Dragging and the arrows turn the head. */
export function FirstPerson({ walls, moment, viewer, turn, onPick }: Props): ComponentChildren {
  const canvas = useRef<HTMLCanvasElement>(null);
  const sightings = useRef<Sighting[]>([]);
  const hasDragged = useRef(false);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (context) sightings.current = drawView(context, walls, moment, viewer.body, viewer.heading);
  }, [moment, viewer.body, viewer.heading]);

  const onClick = ({ offsetX, currentTarget }: TargetedMouseEvent<HTMLCanvasElement>) => {
    const x = (offsetX * screenWidth) / currentTarget.clientWidth;
    const seen = sightings.current.find(({ left, right }) => left <= x && x <= right);
    if (seen !== undefined && !hasDragged.current) onPick(seen.body);
  };
  const onPointerMove = ({ buttons, movementX }: PointerEvent) => {
    if (buttons !== 1 || movementX === 0) return;
    hasDragged.current = true;
    turn(-movementX * radiansPerPixel);
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    turn((arrowOf(key)?.x ?? 0) * radiansPerKey);
  };
  return (
    <canvas
      ref={canvas}
      class="first-person movable"
      width={screenWidth}
      height={screenHeight}
      tabIndex={0}
      role="img"
      aria-label={`What ${at(moment.figures, viewer.body).name} sees`}
      onPointerDown={() => (hasDragged.current = false)}
      {...{ onClick, onPointerMove, onKeyDown }}
    />
  );
}
