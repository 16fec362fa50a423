// Makes the tarball of gfc-runtime. The arguments are the folder of the build that has the WebAssembly and the licences,
// and the folder for the tarball. It takes esbuild, tsc and npm from PATH.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";

const [built, destination] = process.argv.slice(2).map((folder) => path.resolve(folder));
if (built === undefined || destination === undefined) throw new Error("usage: pack.ts BUILD_FOLDER DESTINATION");

function run(program: string, ...words: string[]): void {
  execFileSync(program, words, { cwd: import.meta.dirname, stdio: "inherit" });
}

const stage = path.join(built, "package");
const dist = path.join(stage, "dist");
rmSync(stage, { recursive: true, force: true });
for (const name of ["package.json", "README.md"]) cpSync(path.join(import.meta.dirname, name), path.join(stage, name));
cpSync(path.join(built, "licences"), path.join(stage, "licences"), { recursive: true });
renameSync(path.join(stage, "licences/gfc.txt"), path.join(stage, "LICENSE"));

// The WebAssembly goes inside the script, since Node.js, pages and bundlers have no one way to find a file beside it.
const wasm = [`--alias:built=${built}`, "--loader:.wasm=base64"];
run(
  "esbuild",
  "src/index.ts",
  "--bundle",
  "--format=esm",
  "--target=es2022",
  "--log-level=warning",
  ...wasm,
  `--outdir=${dist}`,
);
run("tsc", "--project", "src", "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", dist);

mkdirSync(destination, { recursive: true });
run("npm", "pack", stage, "--silent", "--pack-destination", destination);
