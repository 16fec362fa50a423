// The page that `gfc export` writes, which plays a film for the public.
import "./style.css";

import { render } from "preact";

import { at } from "../common/lists.ts";
import { Cinema } from "./cinema.ts";
import { useKeys } from "./keys.ts";
import { Menu } from "./menu.tsx";
import { Overlay, toggleFullScreen } from "./overlay.tsx";
import type { Props } from "./parts.tsx";
import { Story } from "./story.ts";
import { wordsFor } from "./words.ts";

function Viewer({ cinema, words }: Props) {
  const { mode, playback } = cinema;
  const togglePause = mode === "paused" ? cinema.resume.bind(cinema) : cinema.pause;
  useKeys({ p: togglePause, escape: togglePause, f: toggleFullScreen });
  if (mode === "playing" && playback !== undefined)
    return <Overlay cinema={cinema} words={words} playback={playback} />;
  return <Menu key={mode} cinema={cinema} words={words} />;
}

function open(story: Story): void {
  const cinema = new Cinema(story);
  const root = document.createElement("main");
  document.body.append(cinema.screen.element, root);
  cinema.onChange = () => {
    const [code, words] = wordsFor(at(cinema.film.languages, cinema.language).code);
    if (document.documentElement.lang !== code) document.documentElement.lang = code;
    if (document.title !== cinema.title) document.title = cinema.title;
    render(<Viewer cinema={cinema} words={words} />, root);
  };
  cinema.onChange();
}

try {
  open(await Story.load());
} catch (error) {
  render(<p role="alert">This browser cannot play the film: {String(error)}</p>, document.body);
}
