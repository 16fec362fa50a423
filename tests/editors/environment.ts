import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";

import { gfc, repository, Scratch } from "../../vscode-extension/test/support.ts";

/** How long a loaded machine may take over one step. Nothing waits this long unless it is failing. */
export const patienceMilliseconds = 60_000;

export async function eventually(holds: () => boolean): Promise<void> {
  const deadline = Date.now() + patienceMilliseconds;
  while (!holds()) {
    if (Date.now() > deadline) throw new Error(`it never came true that ${String(holds)}`);
    await setTimeout(100);
  }
}

/** A home in which an editor finds no settings but the test's, and the variables that lead there and to gfc. */
export function freshHome(): { home: Scratch; env: NodeJS.ProcessEnv } {
  const home = new Scratch();
  mkdirSync(home.at("bin"));
  symlinkSync(gfc, home.at("bin/gfc"));
  // Inside VS Code's terminal, these would make code-server talk to that VS Code.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(XDG|VSCODE|CODE_SERVER|NVIM|VIM)/.test(name));
  const PATH = [home.at("bin"), process.env.PATH].join(path.delimiter);
  return { home, env: { ...Object.fromEntries(inherited), HOME: home.path, PATH } };
}

/** The first block of docs/editors.md in that language. */
export function fromManual(language: string): string {
  const page = readFileSync(path.join(repository, "docs/editors.md"), "utf8");
  const block = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(page)?.[1];
  if (block === undefined) throw new Error(`docs/editors.md has no ${language} block`);
  return block;
}
