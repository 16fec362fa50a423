// grammars/Kicad.g4, Netlist.g4 and Xref.g4.
import { type Grammar, plain, re, type Rule, strings, token, tokens } from "./common.ts";

const kicadWord = re`[^\s()"][^\s()]*`;

const kicad: Rule[] = [
  tokens(re`\(\s*(comp|net)(?![^\s()])`, "storage.type"),
  tokens(re`\(\s*(${kicadWord})`, "entity.name.tag"),
  strings(),
  token("string.unquoted", kicadWord),
];

const racalRedac: Rule[] = [
  tokens(re`^\s*(\.(?i:REM))(?:\s+(.*)|$)`, "keyword.other", "entity.name.section"),
  tokens(re`^\s*(\.(?i:PCB|CON|COD|EOD))(?:\s.*|$)`, "keyword.other"),
  tokens(re`(\S+)(?:\s+([0-9]+)(?!\S))?`, "variable.other", "constant.numeric"),
];

const never = "(?!)";

/** The first token decides which kind of netlist the whole file is. */
export const net: Grammar = {
  patterns: [
    { begin: re`^(?=\s*\()`, end: never, patterns: kicad },
    { begin: re`^(?=\s*\S)`, end: never, patterns: racalRedac },
  ],
};

/** A report's columns can come in any order, so only its header row, its rules and its numbers stand out. */
export const xrf: Grammar = {
  patterns: [
    token("markup.heading", re`(?i)^(?=.*\bReference\b)(?=.*\bPart\b).*`),
    token("comment.line", re`^\s*[-_=]{3,}\s*$`),
    token("constant.numeric", re`[0-9]+(?!\S)`),
    plain(re`\S+`),
  ],
};
