import { bind } from "gfc-runtime";

import { check, matches, run, same, throws } from "../harness.ts";
import { loadProgram, type Monster, type Report, type World } from "../out/zoo/zoo.ts";
import { plainExterns, player, zoo } from "../zoo.ts";

const refusal = (loading: Promise<unknown>) => loading.then(() => "it was loaded", String);

check("a file that is damaged, or for other bindings, is refused", async (read) => {
  const bytes = new Uint8Array(await read("zoo"));
  matches(await refusal(loadProgram(bytes.subarray(0, 100))), /cannot load the program: \w/);
  matches(await refusal(loadProgram(new ArrayBuffer(0))), /cannot load the program: \w/);
  matches(await refusal(loadProgram(await read("unlike"))), /cannot load the program: .*note/);
  matches(await refusal(loadProgram("zoo.sbc" as never)), /must be a Uint8Array or an ArrayBuffer, but is "zoo.sbc"/);
  throws(() => bind({ version: 2 } as never), /another release/);
});

check("a program keeps its own copy of the bytes", async (read) => {
  const bytes = new Uint8Array(await read("zoo"));
  const loading = loadProgram(bytes);
  bytes.fill(0);
  const program = await loading;
  same([program.tickRate, program.createWorld(plainExterns).tickRate], [25, 25]);
  throws(() => program.createWorld({ ...plainExterns, see: 1, ask: undefined } as never), /lack `see`, `ask`$/);
  throws(() => program.createWorld(plainExterns, { seed: 0.5 }), /the seed must be/);
});

check("monsters are listed in order, and each has one object", async (read) => {
  const { world } = await zoo(read);
  const [first, second, third] = [world.spawn("Counter"), world.spawnAs(player, "Walker"), world.spawnAs(7, "Asker")];
  world.remove(first.entity);
  world.remove(first);
  same(
    world.list().map(({ entity, kind }) => [entity, kind]),
    [
      [player, "Walker"],
      [7, "Asker"],
    ],
  );
  same([world.list()[0] === second, world.get(7) === third, third.world === world], [true, true, true]);
  same([world.get(1), world.get(0)], [undefined, undefined]);
  world.tick();
  same([second.entity, second.status], [player, "running"]);
});

check("the game's mistakes are thrown", async (read) => {
  const [{ world, log }, other] = [await zoo(read), await zoo(read)];
  const counter = world.spawn("Counter");
  throws(() => world.spawn("Dragon" as "Counter"), /cannot spawn `Dragon`: the program has no such monster/);
  throws(() => world.spawn("Sentry" as "Counter"), /`route` has no default/);
  throws(() => world.spawn("Sentry", { route: [], double: 1 } as never), /`double` is a `let`/);
  throws(() => world.spawn("Counter", { cuont: 1 } as never), /`Counter` has no `cuont`/);
  throws(() => world.spawn("Counter", { count: 0.5 }), /Counter\.count must be a 32-bit integer/);
  throws(() => world.spawnAs(1, "Counter"), /entity 1 is Counter 0 already/);
  throws(() => world.spawnAs(0, "Counter"), /more than 0/);
  throws(() => world.post(counter, "poke" as "startle"), /no such event/);
  throws(() => world.post(counter, "hurt" as "startle"), /`amount` is not given/);
  throws(() => world.post(undefined as never, "startle"), /an entity must be/);
  throws(() => other.world.remove(counter), /another world/);
  throws(() => world.reload({} as never), /one that loadProgram gave/);
  throws(() => counter.charge(1), /only in one of its externs/);
  same([world.list().length, log], [1, []]);
});

check("spawns, stray events and traps are reported", async (read) => {
  const reports: Report[] = [];
  const { world } = await zoo(read, {}, (report) => reports.push(report));
  const parent = world.spawnAs(2 ** 31, "Parent");
  world.tick();
  const [spawn, trap, stray] = reports;
  same(
    reports.map(({ news }) => news),
    ["spawn", "trap", "no-target"],
  );
  same(spawn?.news === "spawn" && [spawn.monster.kind, spawn.spawner], ["Counter", 2 ** 31]);
  same([trap?.news === "trap" && trap.monster === parent, parent.status], [true, "trapped"]);
  matches(trap?.message, /^Parent 0 trapped at zoo\.sbl:\d+:\d+: /);
  const event = { name: "greet", values: { mood: "angry", word: "ring" } };
  same(stray?.news === "no-target" && [stray.sender, stray.target, stray.event], [2 ** 31, player, event]);
});

check("a storm that passes through an extern is reported", async (read) => {
  const news: unknown[] = [];
  const note = (self: Monster) => {
    while (news.length === 0) world.post(self, "startle");
  };
  const { world }: { world: World } = await zoo(read, { note }, (report) =>
    news.push(report.news === "storm" ? report.event : report.news),
  );
  world.spawn("Flood");
  world.tick();
  same(news.slice(0, 2), [{ name: "startle", values: {} }, "trap"]);
});

check("without a listener, reports go to the console", async (read) => {
  const world = (await loadProgram(await read("stripped"))).createWorld(plainExterns);
  const { log, warn } = console;
  const lines: string[] = [];
  Object.assign(console, { log: (line: string) => lines.push(line), warn: (line: string) => lines.push(`! ${line}`) });
  try {
    world.spawn("Taker");
    world.spawn("Parent", { health: 1 });
    world.spawn("Parent");
    world.tick();
  } finally {
    Object.assign(console, { log, warn });
  }
  matches(lines.join("\n"), /^Taker 0: true .*\n! gfc: Parent 2 trapped.*\n! gfc: the event `greet` from Parent 1 .*$/);
});

check("a monster that is charged too much traps", async (read) => {
  const { world } = await zoo(read, { give_int: (self) => (self.charge(self.vars.awake ? Infinity : 1000), 1) });
  const [cheap, dear] = [world.spawn("Counter"), world.spawn("Counter", { awake: true })];
  world.tick();
  same([cheap.status, dear.status], ["running", "trapped"]);
});

check("a monster that removes itself is still `self` in its externs", async (read) => {
  const seen: unknown[] = [];
  const { world } = await zoo(read, {
    walk_to(self) {
      self.world.remove(self);
      seen.push(self.exists, self.vars.health);
      return "running";
    },
    note: (self) => seen.push(self === walker, self.kind, self.vars.health),
  });
  const walker = world.spawn("Walker", { health: 3 });
  world.tick();
  same(seen, [false, 3, true, "Walker", 3]);
  throws(() => walker.state, /the Walker that was entity 1 is gone/);
});

check("a removed monster cannot reach the one that takes its memory", async (read) => {
  const { world } = await zoo(read);
  const first = world.spawn("Counter", { health: 1 });
  const { vars } = first;
  world.remove(first);
  world.tick();
  const second = world.spawn("Counter", { health: 2 });
  throws(() => vars.health, /is gone/);
  throws(() => (vars.health = 9), /is gone/);
  same([first.exists, second.vars.health], [false, 2]);
});

check("a load keeps the objects of the monsters that it brings back", async (read) => {
  const [{ world }, other] = [await zoo(read), await zoo(read)];
  other.world.spawn("Counter");
  other.world.spawn("Asker");
  run(other.world, 3);
  const [kept, replaced, dropped] = [world.spawn("Counter"), world.spawn("Counter"), world.spawn("Counter")];
  const save = other.world.save();
  same(world.load(save.subarray(1)).outcome, "refused");
  same([kept.exists, replaced.exists, dropped.exists], [true, true, true]);
  same(world.load(save.buffer), { outcome: "exact", why: "" });
  world.spawn("Counter");
  same([kept.vars.count, world.ticks, replaced.exists, dropped.exists], [3, 3, false, false]);
  world.remove(replaced);
  same(
    world.list().map(({ kind }) => kind),
    ["Counter", "Asker", "Counter"],
  );
});

check("nothing reaches a world that is disposed of", async (read) => {
  const { world } = await zoo(read);
  const counter = world.spawn("Counter");
  const { vars } = counter;
  world.dispose();
  world.dispose();
  (await zoo(read)).world.spawn("Counter");
  same(counter.exists, false);
  throws(() => vars.count, /is gone/);
  const uses = [() => world.tick(), () => world.list(), () => world.get(1), () => world.save(), () => world.ticks];
  for (const use of [...uses, () => world.spawn("Counter"), () => world.remove(1), () => world.post(1, "startle")]) {
    throws(use, /disposed of/);
  }
});

check("an extern can tick another world", async (read) => {
  const inner = (await zoo(read, { give_int: () => 10 })).world;
  const counted = inner.spawn("Counter");
  const { world } = await zoo(read, { give_int: () => (inner.tick(), counted.vars.count) });
  const [first, second] = [world.spawn("Counter"), world.spawn("Counter")];
  world.tick();
  same([first.vars.count, second.vars.count], [10, 20]);
});
