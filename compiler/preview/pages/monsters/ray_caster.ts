// The arena through one body's eyes: a ray for each column of pixels, and flat figures that face the eye.
import { at } from "../common/lists.ts";
import type { Point } from "../common/pan_zoom.tsx";
import { colourOf, type Figure, type Moment } from "./moment.ts";

export const [screenWidth, screenHeight] = [640, 360];
export const fieldOfView = (75 * Math.PI) / 180;

const columnWidth = 2;
const focalLength = screenWidth / 2 / Math.tan(fieldOfView / 2);
const horizon = screenHeight / 2;
/** In cells. A wall is 1 high, and the eye halfway up it. */
const figureHeight = 0.72;
const nearestFigure = 0.25;
const textureSize = 64;
const murk = "6 22 34";

/** Courses of green stone, each block a shade of its own. */
function makeMasonry(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: textureSize, height: textureSize });
  const context = canvas.getContext("2d");
  if (context === null) return canvas;
  context.fillStyle = "#1d3a42";
  context.fillRect(0, 0, textureSize, textureSize);
  for (let row = 0; row < 4; row++) {
    for (let column = -1; column < 2; column++) {
      const [x, y, shade] = [column * 32 + (row % 2) * 16, row * 16, 40 + ((row * 7 + ((column + 2) % 2) * 5) % 9)];
      context.fillStyle = `hsl(178 26% ${shade + 9}%)`;
      context.fillRect(x, y, 31, 15);
      context.fillStyle = `hsl(182 25% ${shade}%)`;
      context.fillRect(x + 1, y + 1, 30, 14);
    }
  }
  return canvas;
}

const masonry = makeMasonry();

interface Hit {
  /** In lengths of the ray. */
  depth: number;
  /** From 0 to 1, across the wall's face. */
  across: number;
  isUpright: boolean;
}

/** Steps from one line of the grid to the next. Everything outside it is wall. */
function cast(walls: string[], from: Point, ray: Point): Hit {
  let [x, y] = [Math.floor(from.x), Math.floor(from.y)];
  const reaching = (start: number, cell: number, pace: number) =>
    pace === 0 ? Infinity : (cell + (pace > 0 ? 1 : 0) - start) / pace;
  for (;;) {
    const [toColumn, toRow] = [reaching(from.x, x, ray.x), reaching(from.y, y, ray.y)];
    const isUpright = toColumn < toRow;
    if (isUpright) x += Math.sign(ray.x);
    else y += Math.sign(ray.y);
    if (walls[y]?.[x] === ".") continue;
    const depth = Math.max(Math.min(toColumn, toRow), 0.01);
    const along = isUpright ? from.y + ray.y * depth : from.x + ray.x * depth;
    return { depth, across: along - Math.floor(along), isUpright };
  }
}

function drawBackdrop(context: CanvasRenderingContext2D): void {
  const gradient = context.createLinearGradient(0, 0, 0, screenHeight);
  ["#17506b", `rgb(${murk})`, "#5b5a45"].forEach((colour, index) => {
    gradient.addColorStop(index / 2, colour);
  });
  context.fillStyle = gradient;
  context.fillRect(0, 0, screenWidth, screenHeight);
}

/** Gives each column's depth. */
function drawWalls(context: CanvasRenderingContext2D, walls: string[], eye: Point, heading: number): number[] {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  context.imageSmoothingEnabled = false;
  return Array.from({ length: screenWidth / columnWidth }, (_, column) => {
    const left = column * columnWidth;
    const aside = (left + columnWidth / 2 - screenWidth / 2) / focalLength;
    const { depth, across, isUpright } = cast(walls, eye, { x: cos - sin * aside, y: sin + cos * aside });
    const tall = focalLength / depth;
    context.drawImage(
      masonry,
      Math.floor(across * textureSize),
      0,
      1,
      textureSize,
      left,
      horizon - tall / 2,
      columnWidth,
      tall,
    );
    context.fillStyle = `rgb(${murk} / ${Math.min(0.9, depth / 14 + (isUpright ? 0.22 : 0))})`;
    context.fillRect(left, horizon - tall / 2, columnWidth, tall);
    return depth;
  });
}

/** In a frame whose origin is at its feet, and in which it is 100 high. */
function drawFigure(context: CanvasRenderingContext2D, figure: Figure, isHit: boolean, isFiring: boolean): void {
  const fill = (colour: string, path: string) => {
    context.fillStyle = colour;
    context.fill(new Path2D(path));
  };
  const disc = (x: number, y: number, wide: number, tall = wide) =>
    `M${x - wide},${y}a${wide},${tall} 0 1 0 ${2 * wide},0a${wide},${tall} 0 1 0 ${-2 * wide},0`;
  fill("#0006", disc(0, -1, 40, 6));
  if (figure.isDown) context.scale(1.15, 0.22);
  const skin = isHit ? "#fff" : colourOf(figure);
  if (figure.isPlayer) {
    fill(skin, `M-24,0v-46q0,-18 24,-18t24,18v46h-18v-22h-12v22z${disc(0, -82, 18)}`);
    fill("#dff3ff", disc(0, -82, 11, 9));
  } else {
    fill(colourOf(figure, 36), "M-27,-66l-7,-34l24,22zM27,-66l7,-34l-24,22z");
    fill(skin, "M-34,0v-50a34,36 0 0 1 68,0v50l-11,-10l-12,10l-11,-10l-11,10l-12,-10z");
    fill("#fff", disc(-13, -56, 9) + disc(13, -56, 9));
    fill("#10202b", `${disc(-12, -55, 4)}${disc(12, -55, 4)}M-15,-35h30l-5,9l-5,-5l-5,6l-5,-6l-5,5z`);
  }
  if (isFiring) fill("#ffd95e", "M30,-62l6,15l16,-3l-11,12l11,12l-16,-3l-6,15l-6,-15l-16,3l11,-12l-11,-12l16,3z");
}

/** Where a figure is on the screen. */
export interface Sighting {
  body: number;
  left: number;
  right: number;
}

/** Gives the figures that can be seen, the nearest first. */
export function drawView(
  context: CanvasRenderingContext2D,
  walls: string[],
  { figures, traces }: Moment,
  viewer: number,
  heading: number,
): Sighting[] {
  const eye = at(figures, viewer);
  const fresh = traces.filter(({ kind, strength }) => strength > 0.5 && (kind === "shot" || kind === "blow"));
  const [hit, firing] = [
    new Set(fresh.flatMap(({ target, hasReached }) => (hasReached ? [target] : []))),
    new Set(fresh.map(({ who }) => who)),
  ];
  drawBackdrop(context);
  const depths = drawWalls(context, walls, eye, heading);
  const ahead = figures
    .map((figure, body) => {
      const [x, y] = [figure.x - eye.x, figure.y - eye.y];
      return {
        figure,
        body,
        depth: x * Math.cos(heading) + y * Math.sin(heading),
        aside: y * Math.cos(heading) - x * Math.sin(heading),
      };
    })
    .filter(({ figure, depth }) => figure.isHere && depth > nearestFigure)
    .sort((a, b) => b.depth - a.depth);

  const sightings = ahead.flatMap(({ figure, body, depth, aside }) => {
    const scale = focalLength / depth;
    const [middle, half] = [screenWidth / 2 + aside * scale, Math.max(scale * 0.4, 50)];
    const open = depths.flatMap((wall, column) =>
      wall > depth && Math.abs(column * columnWidth - middle) < half ? [column * columnWidth] : [],
    );
    const own = open.filter((x) => Math.abs(x - middle) < scale * 0.25 + columnWidth);
    if (own.length === 0) return [];
    context.save();
    context.beginPath();
    for (const x of open) context.rect(x, 0, columnWidth, screenHeight);
    context.clip();
    Object.assign(context, { font: "600 14px system-ui, sans-serif", textAlign: "center", fillStyle: "#fff" });
    if (!figure.isDown) context.fillText(figure.doing, middle, horizon - scale * (figureHeight - 0.5) - 8, 2 * half);
    context.translate(middle, horizon + scale / 2);
    context.scale((scale * figureHeight) / 100, (scale * figureHeight) / 100);
    drawFigure(context, figure, hit.has(body), firing.has(body));
    context.restore();
    return [{ body, left: at(own, 0), right: at(own, own.length - 1) + columnWidth }];
  });
  if (hit.has(viewer) || firing.has(viewer) || eye.isDown) {
    context.fillStyle = eye.isDown ? "#4008" : hit.has(viewer) ? "#f224" : "#fd52";
    context.fillRect(0, 0, screenWidth, screenHeight);
  }
  return sightings.reverse();
}
