import { memoryInUse } from "gfc-runtime";

import { check, errorOf, same } from "../harness.ts";
import { loadProgram } from "../out/before/before.ts";
import { bag, zoo } from "../zoo.ts";

check("values are right when the memory grows, even inside an extern or a getter", async (read) => {
  // Each call takes more than the memory had before the first, with the quarter that it grows by.
  const grow = () => Array.from({ length: 150 }, () => world.spawn("Giant"));
  const { world, log } = await zoo(read, {
    give_int: () => grow().length,
    give_spot: () => ({
      x: 1,
      get y() {
        return grow().length;
      },
      z: 3,
    }),
  });
  const { vars } = world.spawn("Taker", { bag });
  const before = await memoryInUse();
  world.tick();
  vars.place = {
    get x() {
      return grow().length;
    },
    y: 2,
  };
  same((await memoryInUse()) - before >= 450 * 200_000, true);
  same([vars.bag, vars.place], [bag, { x: 150, y: 2 }]);
  same(log, ["Taker 0: true 150 0.25 ring sad [1.0, 150.0, 3.0] [Loot(rare = false, name = gem, count = 9)]"]);
  world.dispose();
});

check("worlds, reloads, refusals and exceptions leak nothing", async (read) => {
  const [oldBytes, newBytes, unlike] = [await read("before"), await read("after"), await read("unlike")];
  const play = async () => {
    const [before, after] = [await loadProgram(oldBytes), await loadProgram(newBytes)];
    await loadProgram(unlike).catch(() => {});
    const externs = { weigh() {}, dig: () => "running" as const, dig_cancel: () => errorOf(() => {}) };
    errorOf(() => before.createWorld(externs, { seed: -1 }));
    const world = before.createWorld(externs, { onReport() {} });
    world.post(world.spawn("Fox", { name: "Reynard" }), "feed", { amount: 1 });
    errorOf(() => world.spawn("Fox", { meals: 1, name: "Tod" }));
    const save = world.save();
    for (let i = 0; i < 5; ++i) for (const program of [after, before]) world.reload(program);
    world.spawn("Mole");
    world.tick();
    errorOf(() => world.reload(after));
    same([world.reload(before).outcome, world.load(save.subarray(1)).outcome], ["refused", "refused"]);
    same(world.load(save).outcome, "migrated");
    world.dispose();
  };
  await play();
  const held = await memoryInUse();
  for (let i = 0; i < 50; ++i) await play();
  same(await memoryInUse(), held);
});

check("one world holds no more after many reloads", async (read) => {
  const [before, after] = [await loadProgram(await read("before")), await loadProgram(await read("after"))];
  const world = before.createWorld({ weigh() {}, dig: () => "running", dig_cancel() {} });
  world.spawn("Fox");
  const held = await memoryInUse();
  const reloads = 1000;
  for (let i = 0; i < reloads; ++i) world.reload(i % 2 === 0 ? after : before);
  // The allocator rounds a block up or not by where it finds room. A leak would be at least 16 bytes each time.
  same((await memoryInUse()) - held < 8 * reloads, true);
});
