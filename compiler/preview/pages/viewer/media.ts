// Loads clips and voices before they are needed.

/** One playing of a clip or a voice. */
export class Reel<Element extends HTMLMediaElement = HTMLMediaElement> {
  readonly element: Element;
  readonly address: string;
  hasFailed = false;
  /** Aborted when the element is given up. */
  readonly #use = new AbortController();
  #download: string | undefined;
  #isRolling = false;
  #onRefusal: () => void = () => undefined;

  constructor(element: Element, address: string) {
    this.element = element;
    this.address = address;
    const { signal } = this.#use;
    element.addEventListener("error", () => void this.#recover(), { signal });
    // A browser that knows only a clip's sound plays that, and reports nothing.
    const lacksPicture = () => element instanceof HTMLVideoElement && element.videoWidth === 0;
    element.addEventListener("loadeddata", () => (this.hasFailed = lacksPicture()), { signal });
    element.loop = false;
    element.src = address;
    element.load();
  }

  get hasData(): boolean {
    return !this.hasFailed && this.element.readyState >= HTMLMediaElement.HAVE_CURRENT_DATA;
  }

  get isOver(): boolean {
    return this.hasFailed || this.element.ended;
  }

  /** `onRefusal` is called if the browser wants a click first. */
  play(onRefusal: () => void): void {
    this.#isRolling = true;
    this.#onRefusal = onRefusal;
    if (this.isOver) return;
    this.element.play().catch((error: unknown) => {
      if (error instanceof DOMException && error.name === "NotAllowedError") onRefusal();
    });
  }

  pause(): void {
    this.#isRolling = false;
    this.element.pause();
  }

  /** Frees the element's decoder and its connection. */
  discard(): void {
    this.#use.abort();
    this.element.removeAttribute("src");
    this.element.load();
    if (this.#download !== undefined) URL.revokeObjectURL(this.#download);
  }

  /** A file that cannot be streamed, from a host without range requests, may still play once all of it is here. */
  async #recover(): Promise<void> {
    const canDownload = this.#download === undefined && location.protocol.startsWith("http");
    const whole = canDownload ? await this.#fetchWhole() : undefined;
    if (this.#use.signal.aborted) return;
    this.hasFailed = whole === undefined;
    if (whole === undefined) return;
    const { currentTime } = this.element;
    this.element.src = this.#download = URL.createObjectURL(whole);
    this.element.currentTime = currentTime;
    if (this.#isRolling) this.play(this.#onRefusal);
  }

  async #fetchWhole(): Promise<Blob | undefined> {
    try {
      const response = await fetch(this.address, { signal: this.#use.signal });
      return response.ok ? await response.blob() : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Uses a few elements over and over, since Safari lets only those make sound that a click has touched. */
export class Pool<Element extends HTMLMediaElement> {
  readonly #make: () => Element;
  readonly #free: Element[];
  #waiting: Reel<Element>[] = [];

  constructor(size: number, make: () => Element) {
    this.#make = () => Object.assign(make(), { preload: "auto" });
    this.#free = Array.from({ length: size }, this.#make);
  }

  /** Call it while a click is being handled. */
  unlock(): void {
    for (const element of this.#free) element.load();
    for (const { element } of this.#waiting) {
      element.play().catch(() => undefined);
      element.pause();
    }
  }

  /** Loads these, and gives up any other that has not been taken. */
  prepare(addresses: (string | null)[]): void {
    const wanted = new Set(addresses.filter((address) => address !== null));
    const unwanted = this.#waiting.filter(({ address }) => !wanted.delete(address));
    for (const reel of unwanted) this.release(reel);
    this.#waiting = this.#waiting.filter((reel) => !unwanted.includes(reel));
    for (const address of wanted) this.#waiting.push(this.#load(address));
  }

  /** The reel is at its start, and is the caller's to release. */
  take(address: string): Reel<Element> {
    const reel = this.#waiting.find((each) => each.address === address);
    this.#waiting = this.#waiting.filter((each) => each !== reel);
    return reel ?? this.#load(address);
  }

  release(reel: Reel<Element>): void {
    reel.discard();
    this.#free.push(reel.element);
  }

  #load(address: string): Reel<Element> {
    return new Reel(this.#free.pop() ?? this.#make(), address);
  }
}
