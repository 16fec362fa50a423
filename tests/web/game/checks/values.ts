import { check, run, same, throws } from "../harness.ts";
import type { Spy } from "../out/zoo/zoo.ts";
import { bag, player, zoo } from "../zoo.ts";

check("an extern gets each type", async (read) => {
  let seen: unknown[] = [];
  const { world } = await zoo(read, { see: (self, ...values) => (seen = [self.kind, ...values]) });
  world.spawn("Shower", { bag });
  world.tick();
  same(seen, ["Shower", true, -7, 0.5, player, "héllo 🦀", "sad", { x: 1, y: 2 }, bag, [3, 4]]);
});

check("an extern gives each type", async (read) => {
  const { world, log } = await zoo(read, { give_int: () => -(2 ** 31) });
  world.spawn("Taker");
  world.tick();
  same(log, ["Taker 0: true -2147483648 0.25 ring sad [2.0, 4.0, 6.0] [Loot(rare = false, name = gem, count = 9)]"]);
});

check("a spawn sets parameters, variables and extern vars", async (read) => {
  const { world } = await zoo(read);
  const route = [
    { x: 1, y: 2 },
    { x: 3, y: 4 },
  ];
  const { vars } = world.spawn("Sentry", { route, mood: "sad", health: 5, awake: true, title: undefined });
  same([vars.route, vars.title, vars.mood, vars.double, vars.health, vars.awake], [route, "guard", "sad", 4, 5, true]);
  same(world.spawn("Sentry", { route: [], title: "gem" }).vars.title, "gem");
});

check("the game writes extern vars, and nothing else", async (read) => {
  const { world } = await zoo(read);
  const { vars } = world.spawn("Counter");
  Object.assign(vars, { health: -3, awake: true, place: { x: 0.1, y: NaN }, bag });
  throws(() => Object.assign(vars, { count: 1 }), /cannot write `count`/);
  throws(() => Object.assign(vars, { helth: 1 }), /TypeError/);
  throws(() => Object.assign(vars.place, { x: 1 }), /TypeError/);
  throws(() => Object.assign(vars.bag.flags, [true]), /TypeError/);
  same({ ...vars }, { health: -3, awake: true, place: { x: Math.fround(0.1), y: NaN }, bag, count: 0 });
});

check("a wrong value is refused by its place, and changes nothing", async (read) => {
  const { world } = await zoo(read);
  const { vars } = world.spawn("Counter", { bag });
  const before = world.save();
  const refuses = (values: object, pattern: RegExp) => throws(() => Object.assign(vars, values), pattern);
  refuses({ health: 1.5 }, /^TypeError: health must be a 32-bit integer, but is 1.5$/);
  refuses({ health: 2 ** 31 }, /32-bit integer/);
  refuses({ health: "1" }, /but is "1"/);
  refuses({ awake: 1 }, /must be a boolean/);
  refuses({ place: null }, /place must be an object, but is null/);
  refuses({ place: { x: 1 } }, /place\.y must be a number, but is undefined/);
  const other = { ...bag, open: false };
  refuses({ bag: { ...other, mood: "glad" } }, /bag\.mood must be one of "calm", "angry", "sad"/);
  refuses({ bag: { ...other, flags: [true, true, true, true] } }, /at most 3, but is an array of 4/);
  refuses({ bag: { ...other, grid: [[1, 2], [3]] } }, /bag\.grid\[1\] must be an array of 2/);
  refuses(
    { bag: { ...other, loot: [{ rare: true, name: "axe", count: 1 }] } },
    /loot\[0\]\.name .* texts in the source/,
  );
  same(world.save(), before);
});

check("every NaN is saved as the same bytes", async (read) => {
  const odd = new Float64Array(new BigUint64Array([0xfffc_0000_0000_0000n]).buffer);
  const [first, second] = [await zoo(read), await zoo(read)];
  first.world.spawn("Counter").vars.place = { x: NaN, y: 0 };
  second.world.spawn("Counter").vars.place = { x: odd[0] ?? 0, y: 0 };
  same(first.world.save(), second.world.save());
});

check("an event carries its arguments, and a state's can be read", async (read) => {
  const notes: string[] = [];
  const { world } = await zoo(read, { note: (_self, word) => notes.push(word) });
  const sentry = world.spawn("Sentry", { route: [], health: 10 });
  world.post(sentry, "hurt", { amount: 4, word: "gem", loot: bag.loot });
  run(world, 2);
  same([sentry.state, sentry.vars.health, sentry.vars.spoils, sentry.vars["fight.anger"]], ["fight", 6, bag.loot, 4]);
  same(notes, ["gem"]);
});

check("an action gives a result, or zero if it fails", async (read) => {
  const { world, log } = await zoo(read, {
    ask: (_self, call, question) => (question === "gem" ? "failed" : call.elapsed < 2 ? "running" : { done: 42 }),
    search: () => ({ done: { rare: true, name: "gem", count: 2 } }),
  });
  world.spawn("Asker");
  run(world, 2);
  same(log, []);
  world.tick();
  same(log, ["Asker 0: 42 Loot(rare = true, name = gem, count = 2) 0"]);
});

check("an action's hooks share its call, which is saved", async (read) => {
  const heard: string[] = [];
  const { world } = await zoo(read, {
    walk_to(_self, call, goal) {
      if (call.elapsed === 0) call.user += goal.y * 2 ** 29;
      return "running";
    },
    walk_to_suspend: (_self, call) => heard.push(`suspend ${call.user++}`),
    walk_to_resume: (_self, call) => heard.push(`resume ${call.user}`),
    walk_to_cancel: (self) => heard.push(`cancel ${self.state}`),
    note: (_self, word) => heard.push(word),
  });
  const walker = world.spawn("Walker");
  world.tick();
  world.post(walker, "startle");
  world.tick();
  same(world.load(world.save()).outcome, "exact");
  while (heard.length < 2 && world.ticks < 10) world.tick();
  world.remove(walker);
  same(heard, [`suspend ${2 ** 31}`, `resume ${2 ** 31 + 1}`, "cancel travel", "gem"]);
});

check("a state that is kept has its name, or its number if only an heir has it", async (read) => {
  const { world } = await zoo(read);
  const spies = [world.spawn("Counter"), world.spawn("Sleeper")].map(({ entity }) =>
    world.spawn("Spy", { mark: entity }),
  );
  world.tick();
  const expected: Spy["vars"]["seen"][] = ["go", 1];
  same(
    spies.map(({ vars }) => vars.seen),
    expected,
  );
});
