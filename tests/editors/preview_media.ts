// Clips and voices for the tests of the previews.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";

import type { Locator } from "playwright-core";

import { reasonToSkip } from "./browser.ts";
import { soon } from "./preview_page.ts";

const lacksFfmpeg = spawnSync("ffmpeg", ["-version"]).error !== undefined && process.env.GFC_REQUIRE_TOOLS !== "1";

export const reasonToSkipMedia = reasonToSkip || (lacksFfmpeg && "there is no ffmpeg on PATH");

function record(file: string, source: string, ...options: string[]): void {
  execFileSync("ffmpeg", ["-loglevel", "error", "-f", "lavfi", "-i", source, ...options, `file:${file}`]);
}

export function makeClip(file: string, colour: "red" | "blue", seconds: number): void {
  record(file, `color=${colour}:size=64x36:rate=10:duration=${seconds}`);
}

/** Padding makes it too large for a page to hold. */
export function makeLargeClip(file: string, colour: "red" | "blue", seconds: number): void {
  makeClip(file, colour, seconds);
  appendFileSync(file, new Uint8Array(7 * 1024 * 1024));
}

export function makeVoice(file: string, seconds: number): void {
  record(file, `sine=duration=${seconds}:sample_rate=11025`);
}

/** Waits until a `video` or `audio` element is running, and has got past its start. */
export function expectPlaying(media: Locator): Promise<void> {
  return soon(async () => {
    assert.ok(await media.evaluate((element: HTMLMediaElement) => !element.paused && element.currentTime > 0.1));
  });
}
