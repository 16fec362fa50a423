// This is not among the checks, since it takes 2 GiB and ends all the worlds. It throws if it fails.
import { readFile } from "node:fs/promises";

import { same, throws } from "./harness.ts";
import { zoo } from "./zoo.ts";

const read = () => readFile("out/zoo/zoo.sbc");
const [{ world }, other] = [await zoo(read), await zoo(read)];
const counter = other.world.spawn("Counter");
throws(() => {
  for (let i = 0; i < 2 ** 31 / 200_000; ++i) world.spawn("Giant");
}, /has run out of memory/);
throws(() => other.world.tick(), /has run out of memory/);
throws(() => other.world.get(1), /has run out of memory/);
same(counter.exists, false);
other.world.dispose();
const fresh = (await zoo(read)).world;
const { vars } = fresh.spawn("Counter");
fresh.tick();
same(vars.count, 1);
