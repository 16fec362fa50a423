import { readFile } from "node:fs/promises";

import { runChecks } from "./all.ts";

console.log(await runChecks((file) => readFile(file)));
