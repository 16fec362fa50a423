import { check, errorOf, matches, run, same, throws } from "../harness.ts";
import { type Externs, loadProgram } from "../out/zoo/zoo.ts";
import { zoo } from "../zoo.ts";

function raise(error: unknown): never {
  throw error;
}

check("an extern's exception comes out of the tick, which finishes", async (read) => {
  const error = new Error("no");
  const { world, log } = await zoo(read, { give_int: (self) => (self.vars.awake ? raise(error) : 1) });
  const counters = [false, true, false].map((awake) => world.spawn("Counter", { awake, count: 5 }));
  const counts = () => counters.map(({ status, vars }) => `${status} ${vars.count}`);
  same(errorOf(() => world.tick()) === error, true);
  same([world.ticks, counts()], [1, ["running 6", "trapped 5", "running 6"]]);
  matches(log.join("\n"), /^Counter 1 trapped at zoo\.sbl:\d+:\d+: the extern `give_int` threw an exception$/);

  same(world.load(world.save()).outcome, "exact");
  world.tick();
  for (const { vars } of counters) vars.awake = false;
  world.reload(await loadProgram(await read("zoo")));
  world.tick();
  same(counts(), ["running 8", "running 6", "running 8"]);
});

check("several exceptions all come out, whatever was thrown", async (read) => {
  const thrown = [undefined, "second"];
  const { world } = await zoo(read, { give_int: (self) => raise(thrown[self.entity - 1]) });
  world.spawn("Counter");
  world.spawn("Counter");
  const error = errorOf(() => world.tick());
  same(error instanceof AggregateError && error.errors, thrown);
  world.tick();
});

check("a wrong answer is an exception, and traps the monster", async (read) => {
  const cases: [kind: "Taker" | "Walker" | "Asker" | "Shower", Partial<Record<keyof Externs, unknown>>, RegExp][] = [
    ["Shower", { player: () => -1 }, /player\(\) must be an unsigned 32-bit integer, but is -1/],
    ["Taker", { give_flag() {} }, /give_flag\(\) must be a boolean, but is undefined/],
    ["Taker", { give_float: async () => 1 }, /must be a number, but is a promise/],
    ["Taker", { give_int: () => 1n }, /but is 1n/],
    ["Taker", { give_word: () => "axe" }, /one of the texts in the source/],
    ["Taker", { give_mood: () => 1 }, /one of "calm", "angry", "sad", but is 1/],
    ["Taker", { give_spot: () => ({ x: 1, y: 2 }) }, /give_spot\(\)\.z must be a number/],
    ["Taker", { give_loot: () => [1, 2, 3] }, /at most 2/],
    ["Walker", { walk_to: () => true }, /one of "running", "done", "failed", but is true/],
    ["Walker", { walk_to: (_: unknown, call: { user: number }) => ((call.user = -1), "done") }, /call\.user must be/],
    ["Asker", { ask: () => "done" }, /"running", "failed" or \{ done: result \}, but is "done"/],
    ["Asker", { ask: () => ({ done: "1" }) }, /ask\(\)\.done must be a 32-bit integer/],
  ];
  for (const [kind, externs, pattern] of cases) {
    const { world, log } = await zoo(read, externs as Partial<Externs>);
    const monster = world.spawn(kind);
    throws(() => world.tick(), pattern);
    same([monster.status, log.length, world.load(world.save()).outcome], ["trapped", 1, "exact"]);
  }
});

check("a hook's exception comes out of the call that caused it", async (read) => {
  const heard: unknown[] = [];
  const { world } = await zoo(read, {
    walk_to_cancel: () => raise("cancel"),
    note: (_self, word) => heard.push(word),
    give_int: () => heard.push(errorOf(() => world.remove(2))),
  });
  const walker = world.spawn("Walker");
  world.spawn("Walker");
  world.tick();
  throws(() => world.remove(walker), /^cancel$/);
  const counter = world.spawn("Counter");
  world.tick();
  same([heard, world.list().length, counter.status], [["gem", "gem", "cancel"], 1, "running"]);
});

check("a listener's exception comes out, and harms no monster", async (read) => {
  const { world } = await zoo(read, {}, (report) => raise(report.news));
  const [taker, counter] = [world.spawn("Taker"), world.spawn("Counter")];
  throws(() => world.tick(), /^print$/);
  same([taker.status, counter.vars.count], ["stopped", 1]);
});

check("an extern cannot tick, save, load, reload or dispose of its world", async (read) => {
  const program = await loadProgram(await read("zoo"));
  const { world } = await zoo(read, {
    give_int() {
      const uses = [() => world.tick(), () => world.save(), () => world.load(save), () => world.reload(program)];
      for (const use of [...uses, () => world.dispose()]) throws(use, /an extern or a listener cannot .* its world/);
      return 1;
    },
  });
  const save = world.save();
  const counter = world.spawn("Counter");
  world.tick();
  same(counter.vars.count, 1);
});

check("neither endless recursion nor a long chain of removals overflows the runtime", async (read) => {
  const recurse = (): number => recurse() + 1;
  const { world } = await zoo(read, { give_int: recurse, walk_to_cancel: (self) => world.remove(self.entity + 1) });
  for (let i = 0; i < 10_000; ++i) world.spawn("Walker");
  world.spawn("Counter");
  throws(() => world.tick(), /RangeError/);
  throws(() => world.remove(1), /32 deep/);
  run(world, 2);
  same([world.list().length, world.load(world.save()).outcome], [10_001 - 32, "exact"]);
  world.dispose();
});
