// Fills dist/ with the bundled code, the grammars, the manual and the licences.
import { cp, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";

import { build } from "esbuild";

import { grammars } from "./syntaxes/index.ts";

/** Gives the files that went into the bundle. */
async function bundle(): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: ["src/extension.ts"],
    outfile: "dist/extension.cjs",
    bundle: true,
    external: ["vscode"],
    platform: "node",
    target: "node20",
    minify: true,
    keepNames: true,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

async function writeGrammars(): Promise<void> {
  await mkdir("dist/syntaxes");
  for (const [extension, grammar] of Object.entries(grammars)) {
    const named = { scopeName: `source.gfc-${extension}`, ...grammar };
    await writeFile(`dist/syntaxes/${extension}.json`, JSON.stringify(named));
  }
}

async function copyLicences(bundledFiles: string[]): Promise<void> {
  await cp("../LICENSE", "dist/licences/gfc.txt");
  const packages = new Set(bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  for (const folder of packages) {
    const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    if (licence === undefined) throw new Error(`${folder} has no licence to ship with it`);
    await cp(path.join(folder, licence), `dist/licences/${path.basename(folder)}.txt`);
  }
}

process.chdir(import.meta.dirname);
await rm("dist", { recursive: true, force: true });
await copyLicences(await bundle());
await writeGrammars();
await cp("../docs", "dist/manual", { recursive: true });
