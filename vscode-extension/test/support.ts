import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const repository = path.resolve(import.meta.dirname, "../..");

/** The program under test. */
export const gfc = path.resolve(repository, process.env.GFC ?? "build/release/bin/gfc");

/** A folder that goes when the process ends. Its name has a space and an accent, as people's do. */
export class Scratch {
  readonly path = realpathSync(mkdtempSync(path.join(tmpdir(), "gfc tést ")));

  constructor(files: Record<string, string> = {}) {
    scratchFolders.push(this.path);
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  at(name: string): string {
    return path.join(this.path, name);
  }

  /** Gives the file's path. */
  write(name: string, text: string, mode?: number): string {
    mkdirSync(path.dirname(this.at(name)), { recursive: true });
    writeFileSync(this.at(name), text, { mode });
    return this.at(name);
  }

  /** What gfc prints when it is run here. */
  gfc(...words: string[]): string {
    const { stdout, stderr, error } = spawnSync(gfc, words, { cwd: this.path, encoding: "utf8" });
    if (error !== undefined) throw error;
    return stdout + stderr;
  }
}

const scratchFolders: string[] = [];
process.on("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
