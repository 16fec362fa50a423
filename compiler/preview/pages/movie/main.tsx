import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

import { at } from "../common/lists.ts";
import { usePlaces } from "../common/places.tsx";
import { startPage } from "../common/shell.tsx";
import { Transport, useClock } from "../common/transport.tsx";
import { CameraPanels } from "./camera.tsx";
import type { Key, Movie } from "./data.ts";
import { commandsOn, sampleAt } from "./player.ts";
import { Timeline } from "./timeline.tsx";
import "./style.css";

function MoviePage({ view: movie }: { view: Movie }): ComponentChildren {
  const { reveal } = usePlaces();
  const clock = useClock(Math.max(movie.frames - 1, 0), movie.fps);
  const values = useMemo(() => {
    const commands = commandsOn(movie, clock.now);
    const fired = (stream: number) => commands.filter((command) => command.stream === stream).map(({ text }) => text);
    return at(sampleAt(movie, [clock.now / movie.fps]), 0).values.map(
      (value, stream) => value ?? fired(stream).join("; "),
    );
  }, [movie, clock.now]);
  const onPick = (key: Key) => {
    // The first frame at or after the key, but for the rounding of its time.
    clock.seek(Math.ceil(key.time * movie.fps - 1e-6));
    reveal(key.place);
  };
  return (
    <>
      <Transport clock={clock} unit="frame" />
      <div class={movie.cameras.length > 0 ? "split" : "split whole"}>
        <Timeline {...{ movie, clock, values, onPick }} />
        {movie.cameras.length > 0 && (
          <div class="side">
            <CameraPanels time={clock.now / movie.fps} {...{ movie, values, onPick }} />
          </div>
        )}
      </div>
    </>
  );
}

startPage("movie", MoviePage);
