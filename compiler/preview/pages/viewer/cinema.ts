// The whole visit: from the title screen, through one film after another, to an ending.
import { at } from "../common/lists.ts";
import { Pool } from "./media.ts";
import { Playback, type Theatre } from "./playback.ts";
import { type Clip, Screen } from "./screen.ts";
import { type Settings, Store } from "./storage.ts";
import { clipOf, type Film, type Place, type Stop, type Story, type Way } from "./story.ts";
import { bestLanguage, type Words } from "./words.ts";

/** Two that speak, two that come next, and the first of each of the five tracks that can follow a loop. */
const mostVoices = 9;
/** After a longer gap between two frames, as when the machine has slept, the film goes on from where it was. */
const longestFrameSeconds = 0.5;

export type Mode = "title" | "playing" | "paused" | Stop["state"];

export class Cinema implements Theatre {
  readonly film: Film;
  readonly screen = new Screen();
  readonly voices = new Pool(mostVoices, () => new Audio());
  readonly store = new Store();
  mode: Mode = "title";
  place: Place;
  playback: Playback | undefined;
  /** On the title screen, whether `place` is that of a save. */
  canContinue = false;
  /** What the title screen has to say of the save. */
  saveNote: keyof Words | undefined;
  /** The last that has been found since the title screen. */
  ending: string | undefined;
  /** Called whenever there may be something new to draw. */
  onChange: () => void = () => undefined;
  readonly #story: Story;
  /** The clip behind the title screen, which is the first to play. */
  #poster: Clip | undefined;
  #lastFrame = 0;

  constructor(story: Story) {
    this.#story = story;
    this.film = story.film;
    this.place = this.#prepareTitle();
    // The next clip starts at once, and not with the next frame.
    this.screen.element.addEventListener("ended", this.#tick, { capture: true });
    this.screen.element.addEventListener("loadeddata", this.#tick, { capture: true });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.pause();
    });
    const eachFrame = () => {
      requestAnimationFrame(eachFrame);
      if (this.mode === "playing") this.#tick();
    };
    eachFrame();
  }

  get language(): number {
    const codes = this.film.languages.map(({ code }) => code);
    return bestLanguage(codes, [this.store.kept.language, ...navigator.languages]) ?? 0;
  }

  get title(): string {
    return at(this.film.languages, this.language).title;
  }

  get rating(): number {
    const { rating } = this.store.kept;
    const { highestRating, hasCensor } = this.film;
    return hasCensor && Number.isInteger(rating) && rating >= 1 && rating <= highestRating ? rating : highestRating;
  }

  get hasTimeLimits(): boolean {
    return this.store.kept.hasTimeLimits;
  }

  change(settings: Partial<Settings>): void {
    this.store.keep(settings);
    if (settings.rating === undefined) this.onChange();
    else this.showTitle();
  }

  showTitle(): void {
    this.playback?.stop();
    this.playback = undefined;
    this.place = this.#prepareTitle();
    this.#enter("title");
  }

  /** Plays from where the title screen stands. */
  play(): void {
    const poster = this.#poster;
    this.#poster = undefined;
    this.#start(this.place, poster);
  }

  playFromStart(): void {
    // This unlocks its element too, which the pool does not hold just now.
    this.#poster?.play(this.pause);
    this.#dropPoster();
    this.#start(this.#story.begin(this.rating));
  }

  readonly pause = (): void => {
    if (this.mode !== "playing") return;
    this.playback?.pause();
    this.#enter("paused");
  };

  resume(): void {
    if (this.mode !== "paused") return;
    this.#unlockSound();
    this.playback?.resume();
    this.#enter("playing");
  }

  skip(): void {
    const way = this.playback?.shortcut;
    if (this.mode === "playing" && way !== undefined) this.#leave(way);
  }

  readonly #tick = (): void => {
    const now = performance.now();
    const seconds = Math.min((now - this.#lastFrame) / 1000, longestFrameSeconds);
    this.#lastFrame = now;
    if (this.#poster?.hasData === true) this.screen.showClip(this.#poster);
    if (this.mode !== "playing" || this.playback === undefined) return;
    this.playback.advance(seconds);
    const { exit } = this.playback;
    if (exit !== undefined) this.#leave(exit);
    this.onChange();
  };

  #enter(mode: Mode): void {
    this.mode = mode;
    this.#lastFrame = performance.now();
    this.onChange();
  }

  /** A save is not continued at another rating, since its story may have passed what that one forbids. */
  #prepareTitle(): Place {
    const { save } = this.store.kept;
    const restored = save === "" ? undefined : this.#story.restore(save);
    if (restored === null) this.saveNote = "saveIsDamaged";
    else if (restored === undefined) this.saveNote = undefined;
    else if (restored.resumed === "atStart") this.saveNote = "saveIsGone";
    else if (this.film.hasCensor && restored.place.rating !== this.rating) this.saveNote = "saveHasOtherRating";
    else this.saveNote = restored.resumed === "atEarlierChoice" ? "saveWentBack" : undefined;
    const saved = this.saveNote === undefined || this.saveNote === "saveWentBack" ? restored?.place : undefined;
    this.canContinue = saved !== undefined;

    const place = saved ?? this.#story.begin(this.rating);
    const address = place.state === "showing" ? clipOf(place.byDefault) : null;
    this.#dropPoster();
    this.screen.showCard("");
    if (address !== null) this.#poster = this.screen.clips.take(address);
    this.#tick();
    return place;
  }

  #dropPoster(): void {
    if (this.#poster !== undefined) this.screen.giveUp(this.#poster);
    this.#poster = undefined;
  }

  #unlockSound(): void {
    this.screen.clips.unlock();
    this.voices.unlock();
  }

  #start(place: Place, clip?: Clip): void {
    this.#unlockSound();
    this.ending = undefined;
    this.#enter("playing");
    this.#arrive(place, clip);
  }

  #leave(way: Way): void {
    this.playback?.stop();
    this.#arrive(this.#story.leave(way));
  }

  #arrive(place: Place, clip?: Clip): void {
    this.place = place;
    const found = place.state === "showing" ? (place.isEnding ? place.tag : null) : place.ending;
    this.ending = found ?? this.ending;
    this.playback = place.state === "showing" ? new Playback(place, this, clip) : undefined;
    this.playback?.advance(0);
    // A story that is stuck keeps its last save, which a patch may set free.
    const save = place.state === "stuck" ? {} : { save: place.state === "ended" ? "" : this.#story.save() };
    this.store.keep({ ...save, endings: found === null ? [] : [found] });
    if (place.state !== "showing") this.#enter(place.state);
  }
}
