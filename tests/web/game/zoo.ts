import type { Read } from "./harness.ts";
import { type Bag, type Externs, loadProgram, type Report, type World } from "./out/zoo/zoo.ts";

export const player = 4_000_000_000;

export const bag: Bag = {
  open: true,
  mood: "angry",
  loot: [{ rare: true, name: "ring", count: 3 }],
  flags: [false, true],
  spot: { x: 1, y: 2, z: 3 },
  grid: [
    [1, 2],
    [3, 4.5],
  ],
};

export const plainExterns: Externs = {
  player: () => player,
  see() {},
  give_flag: () => true,
  give_int: () => 1,
  give_float: () => 0.25,
  give_word: () => "ring",
  give_mood: () => "sad",
  give_spot: (_self, scale) => ({ x: scale, y: 2 * scale, z: 3 * scale }),
  give_loot: () => [{ rare: false, name: "gem", count: 9 }],
  note() {},
  walk_to: () => "running",
  walk_to_cancel() {},
  walk_to_suspend() {},
  walk_to_resume() {},
  ask: () => "running",
  search: () => "running",
};

/** A world of zoo.sbl, and the messages of its reports. */
export async function zoo(
  read: Read,
  externs: Partial<Externs> = {},
  listener?: (report: Report) => void,
): Promise<{ world: World; log: string[] }> {
  const log: string[] = [];
  const onReport = (report: Report) => {
    log.push(report.message);
    listener?.(report);
  };
  const program = await loadProgram(await read("zoo"));
  return { world: program.createWorld({ ...plainExterns, ...externs }, { onReport }), log };
}
