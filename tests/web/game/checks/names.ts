import { check, same, throws } from "../harness.ts";
import { loadProgram as loadEmpty } from "../out/empty/empty.ts";
import { type Externs, type function_, loadProgram, type Monster_, type World__ } from "../out/names/names.ts";

const value: World__ = { ["__proto__"]: 5, constructor: "__proto__", function: "length" };

check("awkward names are only names", async (read) => {
  let seen: unknown[] = [];
  const externs: Externs = {
    constructor: (_self, ...values) => ((seen = values), 1000),
    toString: () => 200,
    new: () => 30,
    __defineGetter__: () => 4,
  };
  const world = (await loadProgram(await read("names"))).createWorld(externs);
  const monster: Monster_ = world.spawn("Monster", { valueOf: 9, ["__proto__"]: value, kind: 8 });
  world.post(monster, "hasOwnProperty", { ["__proto__"]: 10, valueOf: 3 });
  world.tick();
  same(seen, [1, 2, { new: value }, { readonly: true }, { then: 3 }, { get: ["null"] }]);
  same([monster.kind, monster.state, monster.exists], ["Monster", "propertyIsEnumerable", true]);
  const own = { valueOf: 9, toLocaleString: 1, vars: 7, exists: 1234, prototype: "__proto__" };
  same(monster.vars, { ["__proto__"]: value, kind: 8, ...own });

  monster.vars.__proto__ = { ...value, constructor: "null" };
  same([monster.vars.__proto__.constructor, Object.getPrototypeOf(monster.vars) === Object.prototype], ["null", true]);
  const other: function_ = world.spawn("function");
  same([other.state, other.vars.isPrototypeOf, world.spawn("isPrototypeOf", {}).state], ["constructor", 1, "null"]);
});

check("what every object inherits is no extern, kind, event or setting", async (read) => {
  const program = await loadProgram(await read("names"));
  throws(() => program.createWorld({ new: () => 1 } as never), /lack `__defineGetter__`, `constructor`, `toString`$/);
  const world = (await loadEmpty(await read("empty"))).createWorld({});
  throws(() => Reflect.apply(world.spawn, world, ["constructor"]), /no such monster/);
  throws(() => Reflect.apply(world.post, world, [1, "__proto__"]), /no such event/);
  world.tick();
  same([world.list(), world.load(world.save()).outcome], [[], "exact"]);
});
