// What depends on a browser's handling of media and of storage, in each browser.
import assert from "node:assert/strict";
import { before, suite } from "node:test";

import { exampleGame } from "./game.ts";
import { soon } from "./preview_page.ts";
import { type Audience, reasonToSkipIn, viewersIn } from "./viewer_page.ts";
import { exported, film, makeClip, says, serve, synthesise } from "./viewer_sites.ts";

const oddClips = ["one #1.webm", "100% two?.mp4", "a/trois é.webm", "b/trois é.webm"];

const game = exampleGame({
  "cuts.mlf": oddClips
    .map((clip, n) => film("SHOT", `cut${n}`, n + 1 < oddClips.length ? `cut${n + 1}` : "END", `VIDEO "${clip}"`))
    .join(""),
  "waits.mlf":
    film("LOOP", "ask", "END END bored", 'VIDEO "loop.mp4"', 'CHOICES "Yes" "No"') +
    film("SHOT", "bored", "END", says("Too late.")),
  "broken.mlf":
    film("SHOT", "torn", "mute", 'VIDEO "old.avi"', says("No picture.")) +
    film("SHOT", "mute", "END", says("No sound.", "old.au")),
});
const host = await serve(game);

interface Cut {
  /** From the end of one clip until the next is in front and playing, in milliseconds. */
  gap: number;
  wasLoaded: boolean;
}

/** Notes each cut, and counts the frames that the page draws with no picture in front. */
function watchCuts({ page }: Audience) {
  return page.evaluateHandle(() => {
    const seen = { cuts: [] as Cut[], blankFrames: 0, lengths: [] as number[] };
    const front = () => document.querySelector<HTMLVideoElement>("video.front");
    const loaded = () => [...document.querySelectorAll("video")].filter((video) => video.readyState >= 2);
    let lastEnded = "";
    const noteCut = (clip: HTMLMediaElement) => {
      if (lastEnded === clip.currentSrc) return;
      lastEnded = clip.currentSrc;
      const [endedAt, ready] = [performance.now(), loaded()];
      seen.lengths.push(Math.round(clip.duration * 10));
      const onPlaying = ({ target: next }: Event) =>
        seen.cuts.push({ gap: performance.now() - endedAt, wasLoaded: ready.some((video) => video === next) });
      addEventListener("playing", onPlaying, { capture: true, once: true });
    };
    // The viewer may find that a clip has ended, and unload it, before the browser sends the event. So we watch it ask.
    Object.defineProperty(HTMLVideoElement.prototype, "ended", {
      get(this: HTMLVideoElement) {
        const hasEnded = Reflect.get(HTMLMediaElement.prototype, "ended", this);
        if (hasEnded) noteCut(this);
        return hasEnded;
      },
    });
    const eachFrame = () => {
      if ((front()?.readyState ?? 0) < 2) seen.blankFrames++;
      requestAnimationFrame(eachFrame);
    };
    eachFrame();
    return seen;
  });
}

for (const browser of ["Chromium", "Firefox"] as const) {
  suite(`An exported film in ${browser}`, { skip: reasonToSkipIn(browser) }, () => {
    const viewerTest = viewersIn(browser);
    before(() => {
      for (const [n, clip] of oddClips.entries()) makeClip(game, clip, 1 + n / 5);
      // ffmpeg puts an MP4's index at its end, where a host without range requests makes it hard to get at.
      makeClip(game, "loop.mp4", 2);
      makeClip(game, "old.avi", 2);
      synthesise(game, "old.au", "sine=duration=1");
    });

    viewerTest("the example plays from the disk to two endings, with reloads in between", async (audience) => {
      await audience.open(exported(game, "film/lighthouse.axi"));
      await audience.sees("h1", "The Dark Lighthouse");
      await audience.click("Play");
      await audience.reads("Midnight, and the lamp is out.");
      await soon(async () => {
        assert.ok((await audience.clipTime()) > 1);
      });
      await audience.sees(".notice p");
      await audience.choose("Search the cellar");
      await audience.reads("Down to the cellar. Lamps need oil.");
      await audience.skipTo(".choices");

      // The lamp lights only if the save holds the oil.
      await audience.reload();
      await audience.click("Continue");
      await audience.choose("Climb the stairs");
      await audience.skipTo(".hyper");
      for (let click = 0; click < 12; click++) await audience.page.keyboard.press("Space");
      await audience.sees(".notice p", "Done!");
      await audience.skipTo(".ended");
      await audience.sees(".ended > p", "Nothing to report", "Points: 145");

      await audience.reload();
      await audience.sees(".endings li", "Nothing to report", "?", "?", "?");
      await audience.sees(".actions button", "Play");
      await audience.click("Time limits");
      await audience.click("Play");
      for (let visit = 0; visit < 5; visit++) await audience.choose("Do nothing");
      await audience.skipTo(".ended");
      await audience.sees(".outcome", "On the rocks");
      await audience.sees(".endings :is(h2, .found)", "Endings found: 2 / 4", "Nothing to report", "On the rocks");
    });

    viewerTest("clips of any name follow one another with no blank frame", async (audience) => {
      await audience.open(exported(game, "cuts.mlf"));
      await audience.page.waitForSelector("video.front");
      const watch = await watchCuts(audience);
      await audience.click("Play");
      await audience.sees("h1", "The end");
      const { cuts, blankFrames, lengths } = await watch.jsonValue();
      assert.deepEqual(lengths, [10, 12, 14, 16]);
      assert.equal(blankFrames, 0);
      assert.deepEqual(
        cuts.map(({ wasLoaded }) => wasLoaded),
        [true, true, true],
      );
      // The best of them, since a busy machine can hold up any one.
      assert.ok(Math.min(...cuts.map(({ gap }) => gap)) < 80, JSON.stringify(cuts));
    });

    viewerTest("on a plain host, a loop repeats for ten seconds and then takes the default", async (audience) => {
      exported(game, "waits.mlf");
      await audience.open(`${host}/sites/waits/`);
      const start = Date.now();
      await audience.click("Play");
      await audience.isOffered("Yes", "No");
      for (const isReached of [(time: number) => time > 1, (time: number) => time < 1, (time: number) => time > 1]) {
        await soon(async () => {
          assert.ok(isReached(await audience.clipTime()));
        });
      }
      await audience.reads("Too late.");
      assert.ok(Date.now() - start > 9500);
    });

    viewerTest("a clip or a voice that cannot be played gets a message, and the story goes on", async (audience) => {
      exported(game, "broken.mlf");
      await audience.open(`${host}/sites/broken/index.html`);
      await audience.click("Play");
      const shown = ".card.front, .notice p, .subtitles p";
      await audience.sees(shown, "TORN", "This clip cannot be played.", "No picture.");
      await audience.sees(shown, "MUTE", "This voice cannot be played.", "No sound.");
      await audience.sees("h1", "The end");
    });
  });
}
