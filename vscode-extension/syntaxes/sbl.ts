// grammars/Sbl.g4. Most keywords can also be names, so those are known by what stands around them.
import { blockComment, comma, type Grammar, re, type Rule, slashComment, strings, token, tokens } from "./common.ts";

const reservedControl = "break|continue|else|for|goto|if|match|repeat|return|wait|when|while";
const reserved = `${reservedControl}|and|or|not|const|let|var|true|false`;
const name = re`(?!(?:${reserved})\b)[A-Za-z_][A-Za-z0-9_]*+`;
const label = re`(?:at|to|toward|from|by|with|within|for|of)\b`;
const mark = "(?:cancellable|suspendable)";

const statementStart = re`(?:^|(?<=[{};]|=>))\s*`;
const lineEnd = re`$|/[/*]`;
const beforeBlock = re`(?=\s*(?:\{|${lineEnd}))`;
const beforeEnd = re`(?=\s*(?:[;}]|${lineEnd}))`;
/** `to -1` has an operand, where `to - 1` is a subtraction. */
const beforeOperand = re`(?=\s+(?:${name}|true\b|false\b|[0-9(\["“”„~]|[-.]\S))`;
/** It takes the space too, so it is tried before any rule for the word that follows. */
const afterOperand = re`(?<=[\w)\]"”])(?<!\bif|\bor|\band|\bnot|\bwhen|\bwhile|\buntil|\breturn)\s+`;

const type = "entity.name.type";
const state = "variable.other.enummember";
const routine = "entity.name.function";

const declarations: Rule[] = [
  tokens(
    re`${statementStart}(use)\s+(${name}(?:\s*/\s*${name})*)${beforeEnd}`,
    "keyword.control.import",
    "entity.name.namespace",
  ),
  token("storage.type", re`test(?=\s*["“”„])`),
  token("storage.modifier", re`extern(?=\s+(?:var|let|fn|action|event)\b)`),
  tokens(re`(monster)\s+(${name})\s+(extends)\b(?:\s+(${name}))?`, "storage.type", type, "storage.modifier", type),
  tokens(re`(monster|enum|struct)\s+(${name})${beforeBlock}`, "storage.type", type),
  tokens(re`(fn|action)\s+(${name})(?=\s*\()`, "storage.type", routine),
  tokens(re`(event)\s+(${name})(?:(?=\s*\()|${beforeEnd})`, "storage.type", routine),
  tokens(
    re`((?:(?:start|final)\s+)*)(state)\s+(?!in\b(?!\s*\{))(${name})(?:(?=\s*\(\s*(?:\)|${name}\s*:|${lineEnd}))|${beforeBlock})`,
    "storage.modifier",
    "storage.type",
    state,
  ),
  tokens(re`${statementStart}(group)\s+(${name})${beforeBlock}`, "storage.type", type),
  tokens(re`${statementStart}(param)\s+(${name})(?=\s*(?::|=(?!=)))`, "storage.type", "variable.other.constant"),
  tokens(re`(on)\s+(${name})(?:(?=\s*\()|${beforeBlock})`, "keyword.control", routine),
  tokens(re`(const)\b(?:\s+(${name}))?`, "storage.type", "variable.other.constant"),
  tokens(re`(var|let)\b(?:\s+(${name}))?`, "storage.type", "variable.other"),
  tokens(re`(?:(${label})\s+)?(${name})(?=\s*:)`, "keyword.other.label", "variable.parameter"),
  tokens(re`(?::|->)[\s\[]*(${name})`, type),
  tokens(re`(?<=[\w)\]])\s+(${mark}(?:\s+${mark})?)${beforeEnd}`, "storage.modifier"),
];

const statements: Rule[] = [
  tokens(re`(for)\s+(${name})\s+(in)\b`, "keyword.control", "variable.other", "keyword.control"),
  tokens(re`(goto)\s+(${name})`, "keyword.control", state),
  tokens(re`${statementStart}(interrupt)\s+(${name})(?:(?=\s*\()|${beforeEnd})`, "keyword.control", state),
  tokens(re`${statementStart}(loop|race|together|choose|defer)${beforeBlock}`, "keyword.control"),
  tokens(re`${statementStart}(stop)${beforeEnd}`, "keyword.control"),
  tokens(re`${statementStart}(send|expect|assert)(?:${beforeOperand}|(?=\s+not\b))`, "keyword.control"),
  token("keyword.control", re`wait\s+until\b`),
  tokens(re`(wait\s+for)\b(?:\s+(${name}))?`, "keyword.control", routine),
  tokens(re`${statementStart}(${name})(?=\s+${label}${beforeOperand})`, routine),
];

const fraction = re`[0-9]*\.[0-9]+`;
const exponent = "[eE][+-]?[0-9]+";

const expressions: Rule[] = [
  strings("nt"),
  tokens(re`(spawn)\s+(?!${label})(${name})`, "keyword.operator.new", type),
  tokens(re`${afterOperand}(is|as)\s+(?!${label})(${name})`, "keyword.operator.expression", type),
  tokens(re`${afterOperand}(in)${beforeOperand}`, "keyword.operator.expression"),
  tokens(re`(?<=[(,])\s*(${name})(?=\s*=(?![=>]))`, "variable.parameter"),
  token("keyword.other.label", label + beforeOperand),
  token("keyword.control", re`(?:${reservedControl})\b`),
  token("keyword.operator.expression", re`(?:and|or|not)\b`),
  token("constant.language", re`(?:true|false|none)\b`),
  token("variable.language", re`(?:self|super)\b`),
  token("constant.numeric", re`0[xX]\h+|(?:${fraction}|[0-9]+)(?:m?s|${exponent})?`),
  token("invalid.illegal", re`&&|\|\||\+\+`),
  token("keyword.operator", re`\.\.|=>|->|<<|>>|[-+*/%&|^<>=!]=|[-+*/%&|^~<>=]`),
  tokens(re`\.\s*(?:(${name})(?=\s*\()|(${name}))`, routine, "variable.other.property"),
  token(routine, re`${name}(?=\s*\()`),
  token("variable.other", name),
  comma,
];

export const sbl: Grammar = { patterns: [slashComment, blockComment, ...declarations, ...statements, ...expressions] };
