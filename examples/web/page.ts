// The game in a page. index.html has its buttons.
import { describe, stairCount, Tower } from "./game.ts";
import { loadProgram, type Monster, type Program } from "./out/tower.ts";

const saveKey = "tower.sav";
/** A tab that has been hidden does not make up for all the time that it missed. */
const longestFrameMilliseconds = 250;

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`the page has no #${id}`);
  return found;
}

async function fetchProgram(): Promise<Program> {
  const response = await fetch("out/tower.sbc", { cache: "no-store" });
  if (!response.ok) throw new Error(`out/tower.sbc: ${response.statusText}`);
  return loadProgram(await response.arrayBuffer());
}

const tower = new Tower(await fetchProgram());

/** Each may give some news to show. */
const commands: Record<string, () => unknown> = {
  crab: () => tower.addPest("Crab"),
  wisp: () => tower.addPest("Wisp"),
  sweep: () => tower.sweep(),
  save() {
    localStorage.setItem(saveKey, btoa(Array.from(tower.save(), (byte) => String.fromCharCode(byte)).join("")));
    return "saved";
  },
  load() {
    const save = localStorage.getItem(saveKey);
    if (save === null) return "there is no save";
    return describe("load", tower.load(Uint8Array.from(atob(save), (character) => character.charCodeAt(0))));
  },
  reload: async () => describe("reload", tower.world.reload(await fetchProgram())),
};

for (const [name, command] of Object.entries(commands)) {
  element(name).addEventListener("click", async () => {
    element("news").textContent = String((await Promise.resolve().then(command).catch(String)) ?? "");
  });
  element(name).removeAttribute("disabled");
}

function rowFor({ kind, entity, state, vars }: Monster): HTMLElement {
  const row = document.createElement("li");
  row.className = kind;
  row.style.setProperty("--height", String(Math.max(vars.place, 0) / (stairCount - 1)));
  row.textContent = `${kind} ${entity}: ${state}, health ${vars.health}`;
  return row;
}

let lastFrame: number | undefined;

function runFrame(now: number): void {
  requestAnimationFrame(runFrame);
  tower.pass(Math.min(now - (lastFrame ?? now), longestFrameMilliseconds));
  lastFrame = now;
  element("pests").replaceChildren(...tower.world.list().map(rowFor));
  element("oil").textContent = String(tower.oilDrunk);
}

requestAnimationFrame(runFrame);
