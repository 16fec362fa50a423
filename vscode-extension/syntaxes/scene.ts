// grammars/Sif.g4 and Sheep.g4.
import {
  blockComment,
  comma,
  decimal,
  type Grammar,
  groups,
  re,
  type Rule,
  slashComment,
  strings,
  token,
  tokens,
} from "./common.ts";

const inText = re`[^\s{\[\],=/]`;
const text = re`${inText}(?:\s*${inText})*+`;

/** A comment that runs over several lines does not join them. */
const lineEnd = re`$|(?=//|/\*(?!.*\*/))`;

function braces(name: string, patterns: Rule[]): Rule {
  return { name, begin: re`\{`, end: re`\}|(?=\{)|${lineEnd}`, patterns: [blockComment, ...patterns] };
}

const sheepName = "[A-Za-z_][A-Za-z0-9_$]*+";

const condition = braces("meta.condition", [
  strings(),
  token("support.function", re`${sheepName}(?=\s*\()`),
  token("variable.other", sheepName),
  token("constant.numeric", re`[0-9]+(?:\.[0-9]*)?|\.[0-9]+`),
  token("keyword.operator", re`&&|\|\||<>|[<>=!]=|[-+*/%<>!]`),
  comma,
]);

const header: Rule = {
  name: "meta.header",
  begin: re`\[\s*(${text})?`,
  beginCaptures: groups("entity.name.type"),
  end: re`\]|${lineEnd}`,
  patterns: [blockComment, token("keyword.operator.assignment", "="), condition],
};

const numbers = braces("meta.numbers", [token("constant.numeric", decimal), comma]);

const setting: Rule = {
  begin: re`(${text})\s*(=)`,
  beginCaptures: groups("support.type.property-name", "keyword.operator.assignment"),
  end: `(?=,)|${lineEnd}`,
  patterns: [
    blockComment,
    numbers,
    token("constant.numeric", re`${decimal}(?=\s*(?:,|$|/[/*]))`),
    token("string.unquoted", text),
  ],
};

/** In its value, `/*` is a wildcard. */
const netpath = tokens(
  re`\s*((?i:netpath))\s*(=)\s*((?:${inText}|/\w)(?:\s*${inText}|/${inText})*+)`,
  "support.type.property-name",
  "keyword.operator.assignment",
  "string.unquoted",
);

export const sif: Grammar = {
  patterns: [
    slashComment,
    blockComment,
    header,
    tokens(re`^\s*(${text})(?!\s*=)`, "variable.other.constant"),
    netpath,
    setting,
    numbers,
    token("storage.modifier", text),
    comma,
  ],
};
