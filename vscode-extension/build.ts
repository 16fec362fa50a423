// Fills dist/ with the bundled code, the grammars, the manual and the licences. Where GFC_INSTALLATION names
// an installed gfc, the extension carries that program.
import { cp, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";

import { build } from "esbuild";

import lock from "./package-lock.json" with { type: "json" };
import { extensionsWhere } from "./src/languages.ts";
import { grammars } from "./syntaxes/index.ts";

async function bundle(): Promise<void> {
  await build({
    entryPoints: ["src/extension.ts"],
    outfile: "dist/extension.cjs",
    bundle: true,
    external: ["vscode"],
    platform: "node",
    target: "node20",
    minify: true,
    keepNames: true,
  });
}

async function writeGrammars(): Promise<void> {
  await mkdir("dist/syntaxes");
  const byExtension = new Map(Object.entries(grammars));
  for (const extension of extensionsWhere(() => true).map((dotted) => dotted.slice(1))) {
    const grammar = byExtension.get(extension);
    if (grammar === undefined) throw new Error(`gfc reads .${extension} files, but syntaxes/ has no grammar for them`);
    const named = { scopeName: `source.gfc-${extension}`, ...grammar };
    await writeFile(`dist/syntaxes/${extension}.json`, JSON.stringify(named));
  }
}

/** Goes by the lock file, since a package may come with its own dependencies already bundled into it. */
async function copyLicences(): Promise<void> {
  await cp("../LICENSE", "dist/licences/gfc.txt");
  for (const [folder, record] of Object.entries(lock.packages)) {
    if (folder === "" || "dev" in record) continue;
    const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (licence === undefined) throw new Error(`${folder} has no licence to ship with it`);
    await cp(path.join(folder, licence), `dist/licences/${path.basename(folder)}.txt`);
  }
}

async function carryProgram(installation: string): Promise<void> {
  await cp(path.join(installation, "bin/gfc"), "bin/gfc");
  await cp(path.join(installation, "share/doc/gfc/licences"), "dist/licences", { recursive: true });
}

process.chdir(import.meta.dirname);
for (const folder of ["bin", "dist"]) await rm(folder, { recursive: true, force: true });
await bundle();
await copyLicences();
await writeGrammars();
await cp("../docs", "dist/manual", { recursive: true });
if (process.env.GFC_INSTALLATION !== undefined) await carryProgram(process.env.GFC_INSTALLATION);
