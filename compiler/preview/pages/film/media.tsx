// Plays a clip or a voice in time with a clock.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { bytesOf } from "../common/data.ts";
import { editor, readThroughEditor } from "../common/editor.ts";
import type { Clock } from "../common/transport.tsx";
import type { MediaFile } from "./data.ts";

/** In seconds. A clip that has stalled for longer than this is moved up to the clock. */
const mostDrift = 0.5;

/** The length in seconds of a file that has loaded, which is 0 if it does not say; or a sentence on why it has not. */
export type Outcome = { seconds: number } | { failure: string };

/** Null where there is no way to the file. */
async function addressOf({ name, bytes, needsConverting }: MediaFile): Promise<string | null> {
  if (bytes === null && needsConverting) return null;
  if (bytes === null && editor === undefined) return name.split("/").map(encodeURIComponent).join("/");
  const contents = bytes === null ? await readThroughEditor(name) : bytesOf(bytes);
  return contents === undefined ? null : URL.createObjectURL(new Blob([contents]));
}

/** Undefined at first. It stays the same when an edit brings the same file again, so that playing goes on. */
function useAddress(file: MediaFile): string | null | undefined {
  const [address, setAddress] = useState<string | null | undefined>(undefined);
  useEffect(() => {
    let isWanted = true;
    const found = addressOf(file);
    void found.then((result) => {
      if (isWanted) setAddress(result);
    });
    return () => {
      isWanted = false;
      void found.then((result) => {
        if (result !== null) URL.revokeObjectURL(result);
      });
    };
  }, [file.name, file.bytes]);
  return address;
}

function failureOf({ name, bytes, needsConverting }: MediaFile, address: string | null): string {
  if (bytes === null && needsConverting) return `The page has no room for \`${name}\`.`;
  if (address === null) return `The editor cannot read \`${name}\`, or it is too large.`;
  if (address.startsWith("blob:")) return `This browser cannot play \`${name}\`.`;
  return `\`${name}\` cannot be played. Either this page is not in the film's folder, or this browser does not know the format.`;
}

interface Props {
  kind: "video" | "audio";
  file: MediaFile;
  clock: Clock;
  /** It starts at the first of these frames, and is cut off after the last. */
  frames: [first: number, last: number];
  isMuted: boolean;
  onOutcome: (outcome: Outcome) => void;
}

export function Media({ kind: Kind, file, clock, frames, isMuted, onOutcome }: Props): ComponentChildren {
  const element = useRef<HTMLVideoElement>(null);
  const address = useAddress(file);
  const [loaded, setLoaded] = useState<string | null | undefined>(undefined);
  const isReady = loaded !== undefined && loaded === address;
  const isDue = clock.now >= frames[0] && clock.now <= frames[1];
  const time = (clock.now - frames[0]) / clock.stepsPerSecond;

  useEffect(() => {
    if (address === null) onOutcome({ failure: failureOf(file, null) });
  }, [address]);
  useLayoutEffect(() => {
    const media = element.current;
    if (media === null || !isReady) return;
    media.playbackRate = clock.speed;
    // A frame's very start may be rounded into the frame before it.
    if (isDue) media.currentTime = Kind === "video" ? time + 0.5 / clock.stepsPerSecond : time;
    // A file that has ended would start again. Playing is refused if it is paused at once, which is no failure.
    if (isDue && clock.isPlaying && time < media.duration) media.play().catch(() => undefined);
    else media.pause();
  }, [clock.run, isDue, isReady]);
  useLayoutEffect(() => {
    const media = element.current;
    if (media?.paused === false && !media.seeking && Math.abs(media.currentTime - time) > mostDrift)
      media.currentTime = time;
  }, [time]);

  if (address === undefined || address === null) return null;
  return (
    <Kind
      ref={element}
      src={address}
      muted={isMuted}
      preload="auto"
      playsInline
      onLoadedMetadata={({ currentTarget }: { currentTarget: HTMLMediaElement }) => {
        setLoaded(address);
        // A browser that knows a clip's sound but not its picture plays the sound alone.
        if (Kind === "video" && element.current?.videoWidth === 0)
          onOutcome({ failure: `This browser cannot show the picture of \`${file.name}\`.` });
        else onOutcome({ seconds: Number.isFinite(currentTarget.duration) ? currentTarget.duration : 0 });
      }}
      onError={() => {
        onOutcome({ failure: failureOf(file, address) });
      }}
    />
  );
}
