// Pests climb the lighthouse's stairs to drink the lamp's oil, and the keeper sweeps them back. These are the rules of
// ../tower/game.c, and the two games can load each other's saves. terminal.ts and page.ts play it.
import type { Call, Entity, Loaded, Progress } from "gfc-runtime";

import type { Externs, Monster, Program, World } from "./out/tower.ts";

export const stairCount = 31;
const mostPests = 256;
const fullHealth = 10;
const broomDamage = 4;

export class Tower implements Externs {
  readonly world: World;
  oilDrunk = 0;
  /** Time that has passed and that no tick has used yet, in thousandths of a tick. */
  #unusedTime = 0;

  constructor(program: Program) {
    this.world = program.createWorld(this, { seed: 1 });
  }

  // The externs.

  leader(self: Monster): Entity {
    return this.world.get(self.entity - 1)?.entity ?? 0;
  }

  go_to({ vars }: Monster, _call: Call, goal: number, speed: number): Progress {
    // SBL's floats have 32 bits, so this rounds as the game in C does.
    const way = Math.fround(goal - vars.place);
    vars.place = Math.abs(way) > speed ? vars.place + Math.sign(way) * speed : goal;
    return vars.place === goal ? "done" : "running";
  }

  drink(_self: Monster, amount: number): void {
    this.oilDrunk += amount;
  }

  hatch(self: Monster): void {
    this.addPest("Wisp", self.vars.place - 10);
  }

  vanish(self: Monster): void {
    this.world.remove(self);
  }

  // Playing.

  addPest(kind: "Crab" | "Wisp", place = 0): void {
    if (this.world.list().length < mostPests) this.world.spawn(kind, { health: fullHealth, place });
  }

  /** Hits the pest that has climbed highest. */
  sweep(): void {
    const [highest] = this.world.list().sort((a, b) => b.vars.place - a.vars.place);
    if (highest !== undefined) this.world.post(highest, "swept", { damage: broomDamage });
  }

  /** The monsters tick at their own rate, however long a frame takes: a frame may run no tick, or several. */
  pass(milliseconds: number): void {
    for (this.#unusedTime += milliseconds * this.world.tickRate; this.#unusedTime >= 1000; this.#unusedTime -= 1000) {
      this.world.tick();
    }
  }

  // A save is a line for the game's own state, and then the world's save.

  save(): Uint8Array {
    return new Uint8Array([...new TextEncoder().encode(`${this.oilDrunk}\n`), ...this.world.save()]);
  }

  load(save: Uint8Array): Loaded {
    const lineEnd = save.indexOf("\n".charCodeAt(0)) + 1;
    const loaded = this.world.load(save.subarray(lineEnd));
    if (loaded.outcome !== "refused") this.oilDrunk = Number(new TextDecoder().decode(save.subarray(0, lineEnd)));
    return loaded;
  }
}

export function describe(what: string, { outcome, why }: Loaded): string {
  return `${what}: ${outcome}\n${why}`.trimEnd();
}
