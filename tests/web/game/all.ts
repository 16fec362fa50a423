import "./checks/values.ts";
import "./checks/world.ts";
import "./checks/exceptions.ts";
import "./checks/reloads.ts";
import "./checks/names.ts";
import "./checks/memory.ts";

export { runChecks } from "./harness.ts";
