import assert from "node:assert/strict";
import { suite } from "node:test";

import type { Page } from "playwright-core";

import { reasonToSkip } from "./browser.ts";
import { exampleGame } from "./game.ts";
import { boxOf, button, expectSource, expectText, group, pagesOf, region, soon } from "./preview_page.ts";

const shot = (tag: string, link: string, subtitle = tag) =>
  `FILM ${tag}\nTYPE SHOT\nLINK ${link}\nTRACK\n0 9 "" "${subtitle}" 0 0 0 0 0 1\n`;

/** Whoever goes straight to the door knocks for ever, and nothing leads to the attic. */
const vault = `FILM desk\nTYPE LOOP\nLINK key door desk
CONTROL key\nTYPE COUNT\nLINK door
CONTROL door\nTYPE RELAY\nDATA key\nLINK knock END
${shot("knock", "door")}${shot("attic", "END")}`;

/** 500 forks of four components each. One way of each goes on, and the other also goes on, or far back. */
const saga = Array.from({ length: 500 }, (_, n) => {
  const next = n === 499 ? "END" : `fork${n + 1}`;
  const back = n % 7 === 6 ? `fork${(n * 31) % (n - 1)}` : next;
  return `FILM fork${n}\nTYPE LOOP\nLINK left${n} right${n} fork${n}\n${shot(`left${n}`, `lane${n}`)}${shot(`lane${n}`, next, `Milestone ${n}.`)}${shot(`right${n}`, back)}`;
}).join("");

function choice(page: Page, name: string) {
  return button(group(page, "Choices"), new RegExp(`^${name} `));
}

suite("A film's preview", { skip: reasonToSkip }, () => {
  const game = exampleGame({ "vault.mlf": vault, "saga.mlf": saga });
  const pageTest = pagesOf(game);
  const lighthouse = ["preview", "film/lighthouse.axi"];

  pageTest("choices bring their subtitles, scores and points", lighthouse, async (page) => {
    const [log, points] = [page.getByRole("log"), group(page, "Points")];
    await log.getByText("Midnight, and the lamp is out.").waitFor();
    await choice(page, "a").click();
    await log.getByText("One can of oil, and it sloshes.").waitFor();
    // Going down is 10 for care, and the shelf is 10 more, and 25 points.
    await expectText(group(page, "Profile"), "0 20 0 0 0");
    await expectText(points, "25");
    await button(page, "Back").click();
    await expectText(points, "0");
    assert.equal(await log.getByText("One can of oil").count(), 0);
  });

  pageTest("it ends as gfc run does, from the keyboard alone", lighthouse, async (page) => {
    await choice(page, "a").focus();
    for (const keys of [["Enter"], ["Tab", "Enter"], ["Enter"]]) {
      const before = await page.getByRole("log").innerText();
      for (const key of keys) await page.keyboard.press(key);
      await soon(async () => {
        assert.notEqual(await page.getByRole("log").innerText(), before);
      });
    }
    await expectText(page.locator(".ending"), "The end");
    const printed = game.gfc("run", "film/lighthouse.axi", "--choices", "a,b,hit");
    const [, profile = "", points = ""] = /profile (.*); points (.*)/.exec(printed) ?? [];
    await expectText(group(page, "Profile"), profile);
    await expectText(group(page, "Points"), points);
    await button(page, "Restart").click();
    await choice(page, "a").waitFor();
  });

  pageTest("search finds a subtitle, and a click its line", lighthouse, async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("at dawn");
    await expectText(page.locator(".search output"), "1 of 3");
    await page.keyboard.press("Shift+Enter");
    await expectText(page.locator(".search output"), "3 of 3");
    await page.getByRole("searchbox").fill("round cat");
    await expectText(region(page, "Selected").getByRole("heading"), "CAT1 shot");
    await button(group(page, "Story graph"), "shot CAT1").click();
    await expectSource(page, "lighthouse.axi", "SHOT cat1");
    await region(page, "Selected").getByText("A very round cat").click();
    await expectSource(page, "lighthouse.axi", '0  90 "" "A very round cat');
  });

  pageTest("faults are marked, with the way to them", ["preview", "vault.mlf"], async (page) => {
    const graph = group(page, "Story graph");
    const marked = await graph
      .getByRole("button", { name: ", " })
      .evaluateAll((nodes) => nodes.map(({ ariaLabel }) => ariaLabel));
    assert.deepEqual(marked.sort(), ["relay DOOR, dead end", "shot ATTIC, unreachable", "shot KNOCK, dead end"]);
    const expectTaken = (count: number) =>
      soon(async () => {
        assert.equal(await graph.locator(".arrow.taken").count(), count);
      });
    // From the start to the desk, on to the door, to the knock, and back.
    await expectTaken(4);
    await button(page, "Restart").click();
    await expectTaken(1);
    await button(page, "Show the playthrough").click();
    await expectTaken(4);
    await expectText(page.locator(".ending"), /^Stuck/);
  });

  pageTest("a link to itself is a loop at its side", ["preview", "vault.mlf"], async (page) => {
    const desk = await boxOf(button(page, "loop DESK").locator("rect").last());
    const loop = await boxOf(page.locator(".arrow", { hasText: "default" }).locator(".shaft"));
    assert.ok(Math.abs(loop.x - loop.width / 2 - (desk.x + desk.width / 2)) < 6 && Math.abs(loop.y - desk.y) < 1);
  });

  pageTest("a film of 2,000 components can be read, searched and played", ["preview", "saga.mlf"], async (page) => {
    const graph = group(page, "Story graph");
    const expectReadable = (name: string) =>
      soon(async () => {
        const [box, frame] = [await boxOf(button(graph, name)), await boxOf(graph)];
        assert.ok(box.height > 30, `it is ${box.height} high`);
        assert.ok(Math.abs(box.x - frame.x) < frame.width / 2 && Math.abs(box.y - frame.y) < frame.height / 2);
      });
    await expectReadable("loop FORK0");
    assert.ok((await graph.getByRole("button").count()) < 500, "what is out of view is not drawn");
    await page.getByRole("searchbox").fill("Milestone 488.");
    await expectReadable("shot LANE488");
    await choice(page, "a").click();
    await expectReadable("loop FORK1");
    await expectText(group(page, "Points"), "2");
  });
});
