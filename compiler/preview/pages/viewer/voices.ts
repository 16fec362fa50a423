// Speaks the lines of a track, each at its time.
import type { Pool, Reel } from "./media.ts";
import { type Line, voiceOf, type Way } from "./story.ts";

/** How many of a track's voices are loaded before their time. */
const voicesAhead = 2;

export class Voices {
  hasFailure = false;
  readonly #pool: Pool<HTMLAudioElement>;
  readonly #way: Way;
  readonly #onRefusal: () => void;
  /** The indices of the lines that have not begun, the earliest first. */
  readonly #pending: number[];
  readonly #speaking = new Map<Line | undefined, Reel<HTMLAudioElement>>();

  constructor(pool: Pool<HTMLAudioElement>, way: Way, onRefusal: () => void) {
    this.#pool = pool;
    this.#way = way;
    this.#onRefusal = onRefusal;
    this.#pending = [...way.lines.keys()].sort((one, other) => this.#start(one) - this.#start(other));
  }

  /** A line stays for its frames, and for as long after them as its voice goes on. */
  linesAt(time: number): Line[] {
    return this.#way.lines.filter((line) => (line.from <= time && time < line.until) || this.#speaking.has(line));
  }

  isOverAt(time: number): boolean {
    return this.#speaking.size === 0 && this.#way.lines.every(({ until }) => until <= time);
  }

  upcoming(language: number): (string | null)[] {
    return this.#pending.slice(0, voicesAhead).map((line) => voiceOf(this.#way, line, language));
  }

  advanceTo(time: number, language: number): void {
    for (const [line, reel] of this.#speaking) {
      if (!reel.isOver) continue;
      this.hasFailure ||= reel.hasFailed;
      this.#pool.release(reel);
      this.#speaking.delete(line);
    }
    for (let line; (line = this.#pending[0]) !== undefined && this.#start(line) <= time; this.#pending.shift()) {
      const address = voiceOf(this.#way, line, language);
      if (address === null) continue;
      const reel = this.#pool.take(address);
      this.#speaking.set(this.#way.lines[line], reel);
      reel.play(this.#onRefusal);
    }
  }

  pause(): void {
    for (const reel of this.#speaking.values()) reel.pause();
  }

  resume(): void {
    for (const reel of this.#speaking.values()) reel.play(this.#onRefusal);
  }

  stop(): void {
    for (const reel of this.#speaking.values()) this.#pool.release(reel);
    this.#speaking.clear();
  }

  #start(line: number): number {
    return this.#way.lines[line]?.from ?? 0;
  }
}
