import { check, matches, type Read, same, throws } from "../harness.ts";
import { type Externs, loadProgram, type Report } from "../out/before/before.ts";
import { loadProgram as loadZoo } from "../out/zoo/zoo.ts";

async function forest(read: Read, externs: Partial<Externs> = {}, onReport = (_report: Report) => {}) {
  const [before, after] = [await loadProgram(await read("before")), await loadProgram(await read("after"))];
  const world = before.createWorld({ weigh() {}, dig: () => "running", dig_cancel() {}, ...externs }, { onReport });
  return { world, before, after };
}

check("variables, states, texts and enums are right after a reload moves them", async (read) => {
  const { world, before, after } = await forest(read);
  const fox = world.spawn("Fox", { motto: "Reynard", meals: 7, coat: "red" });
  const { vars } = fox;
  const seen = () => [fox.state, vars.motto, vars.meals, vars.name, vars.coat, vars.speed];
  world.tick();
  same(seen(), ["prowl", "Reynard", 7, "Reynard", "red", 2]);
  same(world.reload(after).outcome, "migrated");
  same([world.get(1) === fox, seen()], [true, ["prowl", "Reynard", 7, "Reynard", "red", 2]]);

  vars.motto = "two";
  world.post(fox, "feed", { amount: 2 });
  world.tick();
  same([vars.motto, vars.meals], ["two", 9]);
  const cub = world.spawn("Fox", { coat: "red", name: "one", speed: 0.5 }).vars;
  same([cub.coat, cub.name, cub.speed], ["red", "one", 0.5]);

  vars.motto = "Reynard";
  world.reload(before);
  same(seen(), ["prowl", "Reynard", 9, "Reynard", "red", 2]);
  throws(() => (vars.motto = "two"), /one of the texts in the source/);
});

check("a variable that is gone, or has another type, throws", async (read) => {
  const { world, before, after } = await forest(read);
  const { vars } = world.spawn("Fox");
  same([vars.cubs, vars.den], [1, 4]);
  world.reload(after);
  throws(() => vars.cubs, /`Fox.cubs` is gone since the bindings were generated/);
  throws(() => vars.den, /`Fox.den` has another type/);
  world.reload(before);
  same([vars.cubs, vars.den], [1, 4]);
});

check("old code cancels its actions with the old monster as `self`", async (read) => {
  const seen: unknown[] = [];
  const { world, after } = await forest(
    read,
    {
      dig_cancel(self) {
        seen.push(self === mole, self.kind, self.state, self.vars.motto, fox.vars.name, world.spawn("Fox").vars.speed);
        throw new Error("late");
      },
    },
    (report) => seen.push(report.news === "restart" && [report.monster === mole, report.monster.state]),
  );
  const [mole, fox] = [world.spawn("Mole", { motto: "Reynard" }), world.spawn("Fox")];
  world.tick();
  throws(() => world.reload(after), /late/);
  same(seen, [true, "Mole", "burrow", "Reynard", "Reynard", 2.5, [true, "nap"]]);
  world.tick();
  same([mole.kind, mole.state, mole.vars.motto, world.list().length], ["Digger", "nap", "Reynard", 3]);
});

check("a kind or a member that is newer than the bindings does no harm", async (read) => {
  const sizes: unknown[] = [];
  const { world, before, after } = await forest(read, { weigh: (_self, size) => sizes.push(size) });
  world.reload(after);
  const owl = world.spawn("Owl" as "Mole");
  same([owl.kind, { ...owl.vars }], ["Owl", { motto: "" }]);
  world.tick();
  same(world.reload(before), { outcome: "refused", why: "there is no monster `Owl` any more" });
  same([sizes, owl.state], [["large", 2], "hoot"]);
});

check("a waiting event that the new code lacks is reported", async (read) => {
  const reports: Report[] = [];
  const { world, before, after } = await forest(read, {}, (report) => reports.push(report));
  world.reload(after);
  Reflect.apply(world.post, world, [world.spawn("Fox"), "bark"]);
  world.reload(before);
  same(
    reports.map((report) => report.news === "dropped" && [report.sender, report.target]),
    [[0, 1]],
  );
});

check("the program of other bindings is held to the world's", async (read) => {
  const { world } = await forest(read);
  const fox = world.spawn("Fox");
  const { outcome, why } = world.reload((await loadZoo(await read("zoo"))) as never);
  same([outcome, fox.vars.meals], ["refused", 3]);
  matches(why, /\w/);
});

check("a save of an older build is migrated", async (read) => {
  const [old, { world, after }] = [await forest(read), await forest(read)];
  old.world.spawn("Fox", { meals: 8 });
  old.world.spawn("Mole");
  old.world.tick();
  world.reload(after);
  const { outcome, why } = world.load(old.world.save());
  const [fox] = world.list();
  same([outcome, fox?.kind === "Fox" && fox.vars.meals], ["restarted", 8]);
  matches(why, /burrow/);
});
