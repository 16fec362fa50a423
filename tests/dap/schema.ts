import { readFileSync } from "node:fs";

import type { DebugProtocol } from "@vscode/debugprotocol";
import Draft4 from "ajv-draft-04";

const file = process.env.GFC_DAP_SCHEMA;
if (file === undefined) throw new Error("GFC_DAP_SCHEMA must name the protocol's JSON schema; ./x dap sets it");

// The schema has keywords of its own, such as `_enum`.
const validator = new Draft4.default({ strict: false });
validator.addSchema(JSON.parse(readFileSync(file, "utf8")) as object, "dap");

export type Message = DebugProtocol.Event | DebugProtocol.Response;

/** gfc's own messages can only be held to what all of their type have in common. */
function definitionFor(message: Message): string {
  const [name, suffix] = "event" in message ? [message.event, "Event"] : [message.command, "Response"];
  if ("success" in message && !message.success) return "ErrorResponse";
  return name.startsWith("gfc/") ? suffix : name.charAt(0).toUpperCase() + name.slice(1) + suffix;
}

/** How a message from the adapter departs from the protocol's schema, if it does. */
export function faultIn(message: Message): string | undefined {
  const definition = definitionFor(message);
  const validate = validator.getSchema(`dap#/definitions/${definition}`);
  if (validate === undefined) return `the protocol has no ${definition}`;
  return validate(message) === true
    ? undefined
    : `${validator.errorsText(validate.errors)}: ${JSON.stringify(message)}`;
}
