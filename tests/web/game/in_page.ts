import { runChecks } from "./all.ts";

const results = document.createElement("pre");
results.textContent = await runChecks(async (file) => (await fetch(file)).arrayBuffer());
document.documentElement.append(results);
