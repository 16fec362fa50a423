import assert from "node:assert/strict";
import { test } from "node:test";

import { codeLines, expressionAt, startOfRoutine, variableUses } from "../src/sbl_text.ts";

/** The mouse is on the character after the `|`. */
const hovers: [line: string, expression: string | undefined][] = [
  ["captain.sl|ots -= 1", "captain.slots"],
  ["cap|tain.slots -= 1", "captain"],
  ["if squad[i + 1].post.|x > 0 {", "squad[i + 1].post.x"],
  ["if squad[i + 1].|post.x > 0 {", "squad[i + 1].post"],
  ["grid[rows[me.|id]].x", "me.id"],
  ["grid[rows[me.id]].|x", "grid[rows[me.id]].x"],
  ["for i in 0..guard.|count {", "guard.count"],
  ["mood = Mood.|cross", "Mood.cross"],
  ['print("🦀", captain.|slots)', "captain.slots"],
  ["route[|", undefined],
  ["hoard.pu|sh(x)", undefined],
  ["|hoard.push(x)", "hoard"],
  ["nearest().|slots", undefined],
  ["wait 200|ms", undefined],
  ["wait 0.5|s", undefined],
  ['print("captain.|slots")', undefined],
  ['print(“a " captain.|slots”)', undefined],
  ['print("\\"", |slots)', "slots"],
  ["wait // captain.|slots", undefined],
  ['print("//", |slots)', "slots"],
  ["/* a */ |slots /* b */", "slots"],
];

for (const [marked, expected] of hovers) {
  test(`a hover at \`${marked}\` evaluates ${expected ?? "nothing"}`, () => {
    const line = marked.replace("|", "");
    const piece = expressionAt(codeLines(line), 0, marked.indexOf("|"));
    assert.equal(piece && line.slice(piece.start, piece.end), expected);
  });
}

const grunt = codeLines(
  [
    /*  0 */ "monster Grunt {",
    /*  1 */ "  var ammo = 3",
    /*  2 */ "  when ammo == 0 { goto flee }",
    /*  3 */ "  state attack(enemy: entity) {",
    /*  4 */ "    when state in calm { /* }",
    /*  5 */ "      ammo */ }",
    /*  6 */ "    if captain.slots > 0 {",
    /*  7 */ "      captain.slots -= min(ammo, captain.slots) // enemy }",
    /*  8 */ "      shoot at enemy",
    /*  9 */ "      ammo -= 1",
    /* 10 */ "    }",
    /* 11 */ "  }",
    /* 12 */ "  fn aim(at enemy: entity,",
    /* 13 */ "         within range: float)",
    /* 14 */ "  {",
    /* 15 */ "    print(range)",
    /* 16 */ "  }",
    /* 17 */ "  var late = ammo",
    /* 18 */ "}",
    /* 19 */ 'test "a {" {',
    /* 20 */ "  state = 2",
    /* 21 */ "}",
  ].join("\r\n"),
);

test("a routine starts at its heading, whatever blocks, comments and strings lie between", () => {
  const starts = [1, 2, 3, 5, 8, 15, 17, 20].map((line) => startOfRoutine(grunt, line));
  assert.deepEqual(starts, [1, 2, 3, 4, 3, 12, 17, 19]);
});

test("inline values are those of the frame's variables, from the routine's start to the paused line", () => {
  const uses = variableUses(grunt, 8, new Set(["ammo", "captain", "enemy", "state", "slots"]));
  assert.deepEqual(
    uses.map(({ line, text }) => `${line} ${text}`),
    ["3 enemy", "4 state", "6 captain.slots", "7 captain.slots", "7 ammo", "8 enemy"],
  );
});

test("a line beyond the text, which was edited while paused, has no values", () => {
  assert.deepEqual(variableUses(grunt, 99, new Set(["ammo"])), []);
});
