// One showing of a film: its picture, its lines and its choice, in time. All times are in seconds.
import { clamp } from "../common/lists.ts";
import type { Pool } from "./media.ts";
import type { Clip, Screen } from "./screen.ts";
import { clipOf, type Line, type Offer, type Showing, voiceOf, type Way } from "./story.ts";
import { Voices } from "./voices.ts";

const fadeSeconds = 0.4;
const leastCardSeconds = 2;
/** A loop's clip repeats a whole number of times, until its choices have waited this long. */
const leastWaitSeconds = 10;
/** How long a loop waits past its limit for its clip to end. */
const graceSeconds = 0.5;
/** A picture that stands still for longer than this is said to be loading. */
const patienceSeconds = 0.7;

/** What a playback uses of the page. */
export interface Theatre {
  readonly screen: Screen;
  readonly voices: Pool<HTMLAudioElement>;
  readonly language: number;
  readonly hasTimeLimits: boolean;
  /** For when the browser plays nothing without a click. */
  readonly pause: () => void;
}

export class Playback {
  readonly showing: Showing;
  clicks = 0;
  readonly #theatre: Theatre;
  #clip: Clip | undefined;
  #voices: Voices;
  /** The way out. It is undefined while a loop or a hyper waits for the viewer. */
  #way: Way | undefined;
  /** It runs from -1, where the old picture starts to fade, through black at 0, to 1. */
  #fade: number;
  #hasPicture = false;
  #hasLostClip = false;
  /** Since the start of the track. A loop's starts at the choice. */
  #time = 0;
  /** How much of a loop's time limit has gone. */
  #waited = 0;
  #stalled = 0;

  /** The playback takes over the `clip`, if one is given. */
  constructor(showing: Showing, theatre: Theatre, clip?: Clip) {
    this.showing = showing;
    this.#theatre = theatre;
    const address = clipOf(showing.byDefault);
    this.#clip = clip ?? (address === null ? undefined : theatre.screen.clips.take(address));
    this.#voices = new Voices(theatre.voices, showing.byDefault, theatre.pause);
    this.#way = showing.isLoop || showing.hyper !== null ? undefined : showing.byDefault;
    this.#fade = showing.fades && clip === undefined ? -1 : 1;
    this.resume();
  }

  get lines(): Line[] {
    return this.#hasPicture ? this.#voices.linesAt(this.#time) : [];
  }

  get isLoading(): boolean {
    return this.#stalled > patienceSeconds;
  }

  get failure(): "clip" | "voice" | undefined {
    return this.#hasLostClip ? "clip" : this.#voices.hasFailure ? "voice" : undefined;
  }

  get isDecided(): boolean {
    return this.#way !== undefined;
  }

  get awaitsChoice(): boolean {
    return this.showing.isLoop && !this.isDecided;
  }

  get awaitsClicks(): boolean {
    return !this.isDecided && this.#hasPicture && this.#time >= (this.showing.hyper?.from ?? Infinity);
  }

  /** The share of the time for a choice, or for a hyper's clicks, that is left. */
  get timeLeft(): number {
    const { hyper } = this.showing;
    const gone = hyper === null ? this.#waited / this.#limit : (this.#time - hyper.from) / (hyper.until - hyper.from);
    return clamp(1 - gone, 0, 1);
  }

  /** The way out, once there is nothing more to show. */
  get exit(): Way | undefined {
    const isPictureOver =
      this.showing.isLoop || (this.#clip === undefined ? this.#time >= leastCardSeconds : this.#clip.element.ended);
    return isPictureOver && this.#voices.isOverAt(this.#time) ? this.#way : undefined;
  }

  /** The way out for a viewer who would skip the rest. There is none before a choice is made. */
  get shortcut(): Way | undefined {
    return this.#way;
  }

  choose(offer: Offer): void {
    if (!this.awaitsChoice) return;
    this.#way = offer;
    this.#time = 0;
    this.#voices = new Voices(this.#theatre.voices, offer, this.#theatre.pause);
  }

  /** Does what the end of the time limit would. */
  letPass(): void {
    this.#way ??= this.showing.byDefault;
  }

  click(): void {
    if (this.awaitsClicks) this.clicks++;
    this.#judgeHyper();
  }

  advance(seconds: number): void {
    if (this.#advanceFade(seconds) && this.#advancePicture(seconds)) {
      this.#voices.advanceTo(this.#time, this.#theatre.language);
      if (this.showing.isLoop) this.#judgeLoop();
      this.#judgeHyper();
      this.#loadAhead();
    }
  }

  pause(): void {
    this.#clip?.pause();
    this.#voices.pause();
  }

  resume(): void {
    if (this.#fade >= 0) this.#clip?.play(this.#theatre.pause);
    this.#voices.resume();
  }

  /** Leaves the last picture on the screen. */
  stop(): void {
    this.#voices.stop();
    if (this.#clip !== undefined) this.#theatre.screen.giveUp(this.#clip);
    this.#theatre.screen.brightness = 1;
  }

  /** Of one pass of the clip, or 0 if that is not known. */
  get #passSeconds(): number {
    const duration = this.#clip?.element.duration ?? 0;
    return Number.isFinite(duration) ? duration : 0;
  }

  get #limit(): number {
    const pass = this.#passSeconds;
    return pass === 0 ? leastWaitSeconds : Math.ceil(leastWaitSeconds / pass) * pass;
  }

  /** Gives whether the old picture has faded out. */
  #advanceFade(seconds: number): boolean {
    const wasFadingOut = this.#fade < 0;
    this.#fade = Math.min(this.#fade + seconds / fadeSeconds, this.#hasPicture ? 1 : Math.max(this.#fade, 0));
    this.#theatre.screen.brightness = Math.abs(this.#fade);
    if (wasFadingOut && this.#fade >= 0) this.resume();
    return this.#fade >= 0;
  }

  /** Gives whether the film's own picture is up. The clip keeps the time while it runs, so a stall holds the lines. */
  #advancePicture(seconds: number): boolean {
    const { screen } = this.#theatre;
    if (this.#clip?.hasFailed === true) {
      screen.giveUp(this.#clip);
      this.#clip = undefined;
      this.#hasLostClip = true;
      this.#hasPicture = false;
    }
    const clip = this.#clip;
    if (!this.#hasPicture && clip?.hasData !== false) {
      if (clip === undefined) screen.showCard(this.showing.tag);
      else screen.showClip(clip);
      this.#hasPicture = true;
    }
    const video = clip?.isOver === false ? clip.element : undefined;
    const isStalled = video !== undefined && video.readyState < HTMLMediaElement.HAVE_FUTURE_DATA;
    this.#stalled = isStalled ? this.#stalled + seconds : 0;
    if (video !== undefined && !this.showing.isLoop) this.#time = Math.max(this.#time, video.currentTime);
    else if (!isStalled) this.#time = Math.max(this.#time + seconds, this.showing.isLoop ? 0 : this.#passSeconds);
    if (!isStalled && this.awaitsChoice && this.#theatre.hasTimeLimits) this.#waited += seconds;
    return this.#hasPicture;
  }

  #judgeLoop(): void {
    const isTimed = this.awaitsChoice && this.#theatre.hasTimeLimits;
    const isLastPass = isTimed && this.#waited > this.#limit - this.#passSeconds / 2;
    const video = this.#clip?.element;
    if (video !== undefined) video.loop = !isLastPass;
    const hasRunOut = video === undefined ? this.#waited >= this.#limit : this.#waited >= this.#limit + graceSeconds;
    if (isTimed && (hasRunOut || (isLastPass && video?.ended === true))) this.letPass();
  }

  #judgeHyper(): void {
    const { hyper } = this.showing;
    if (hyper === null || !this.awaitsClicks) return;
    if (this.clicks >= hyper.clicks) this.#way = hyper.hit;
    else if (this.#theatre.hasTimeLimits && this.#time >= hyper.until) this.letPass();
  }

  #loadAhead(): void {
    const { byDefault, offers, hyper } = this.showing;
    const { screen, voices, language } = this.#theatre;
    const ways = this.#way === undefined ? [byDefault, ...offers, ...(hyper === null ? [] : [hyper.hit])] : [this.#way];
    const nexts = ways.flatMap(({ next }) => next ?? []);
    screen.clips.prepare(nexts.map(clipOf));
    const firstVoices = [...(this.awaitsChoice ? offers : []), ...nexts].map((track) => voiceOf(track, 0, language));
    voices.prepare([...this.#voices.upcoming(language), ...firstVoices]);
  }
}
