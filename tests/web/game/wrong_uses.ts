// This is never run. tsc must refuse each line that is marked.
import type { Externs, Monster, Program, Report, World } from "./out/zoo/zoo.ts";
import type { World as WorldOfNames } from "./out/names/names.ts";
import { plainExterns } from "./zoo.ts";

export function spawnsAndPosts(world: World, other: WorldOfNames): void {
  // @ts-expect-error: there is no such kind.
  world.spawn("Dragon");
  // @ts-expect-error: `route` has no default.
  world.spawn("Sentry");
  // @ts-expect-error: nor is it given here.
  world.spawn("Sentry", { title: "guard" });
  // @ts-expect-error: a `let` cannot be set.
  world.spawn("Sentry", { route: [], double: 1 });
  // @ts-expect-error: that is another kind's variable.
  world.spawn("Counter", { mood: "calm" });
  // @ts-expect-error: there is no such member.
  world.spawn("Sentry", { route: [], mood: "glad" });
  // @ts-expect-error: a vec has a `y`.
  world.spawn("Sentry", { route: [{ x: 1 }] });
  // @ts-expect-error: it is a number, although every object has one that is not.
  other.spawn("function", { isPrototypeOf: "1" });
  // @ts-expect-error: the event has arguments.
  world.post(1, "hurt");
  // @ts-expect-error: this one has none.
  world.post(1, "startle", { amount: 1 });
  // @ts-expect-error: only monsters send this.
  world.post(1, "greet", { mood: "calm", word: "" });
  // @ts-expect-error: it is a monster of another program.
  world.remove(other.spawn("function"));
}

export function readsAndWrites(monster: Monster, report: Report): unknown[] {
  // @ts-expect-error: it is a number.
  monster.vars.health = "full";
  // @ts-expect-error: a value is written whole.
  monster.vars.place.x = 1;
  // @ts-expect-error: so is a list.
  monster.vars.bag.flags.push(true);
  // @ts-expect-error: not every kind has it.
  if (monster.kind !== "Counter") return [monster.vars.count];
  // @ts-expect-error: it is not an extern var.
  monster.vars.count = 1;
  // @ts-expect-error: only SBL changes a state.
  monster.state = "go";
  // @ts-expect-error: that is another kind's state.
  if (monster.state === "fight") return [];
  // @ts-expect-error: only a print has a text.
  return [report.text];
}

export function externs(program: Program): Partial<Externs>[] {
  const { see: _, ...allButOne } = plainExterns;
  // @ts-expect-error: it lacks one.
  program.createWorld(allButOne);
  return [
    // @ts-expect-error: it gives a number.
    { give_int: () => "1" },
    // @ts-expect-error: it cannot wait.
    { give_int: async () => 1 },
    // @ts-expect-error: it takes a string.
    { note(_self, _word: number) {} },
    // @ts-expect-error: any kind may call it.
    { note(_self: Monster & { kind: "Sentry" }) {} },
    // @ts-expect-error: an action gives its progress.
    { walk_to: () => true },
    // @ts-expect-error: this one is done only with a result.
    { ask: () => "done" },
  ];
}
