// The picture: a stack of video elements, of which one is in front.
import { Pool, type Reel } from "./media.ts";

export type Clip = Reel<HTMLVideoElement>;

/** The one in front, the one that is to replace it, and the three that can follow a loop. */
const mostClips = 5;

export class Screen {
  readonly element = Object.assign(document.createElement("div"), { className: "screen", ariaHidden: "true" });
  readonly clips = new Pool(mostClips, () =>
    this.element.appendChild(
      Object.assign(document.createElement("video"), { playsInline: true, disablePictureInPicture: true }),
    ),
  );
  readonly #card = this.element.appendChild(Object.assign(document.createElement("div"), { className: "card" }));
  #front: Clip | undefined;

  /** The screen releases the clip once something else takes its place, so that there is always a picture. */
  showClip(clip: Clip): void {
    if (this.#front === clip) return;
    this.#clear();
    this.#front = clip;
    clip.element.classList.add("front");
  }

  showCard(text: string): void {
    this.#clear();
    this.#card.textContent = text;
    this.#card.classList.add("front");
  }

  /** For a clip whose owner is done with it. */
  giveUp(clip: Clip): void {
    if (this.#front === clip) clip.pause();
    else this.clips.release(clip);
  }

  /** From 0 for black to 1. */
  set brightness(brightness: number) {
    this.element.style.opacity = String(brightness);
  }

  #clear(): void {
    this.element.querySelector(".front")?.classList.remove("front");
    if (this.#front !== undefined) this.clips.release(this.#front);
    this.#front = undefined;
  }
}
