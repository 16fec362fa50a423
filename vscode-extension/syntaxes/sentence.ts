// grammars/Sba.g4 and Meta.g4.
import {
  comma,
  decimal,
  type Grammar,
  groups,
  hashComment,
  quotes,
  re,
  type Rule,
  slashComment,
  strings,
  token,
} from "./common.ts";

/** Words with blanks between, up to a comment, a string or one of `separators`. */
function textUpTo(separators: string): string {
  const character = re`(?:[^\s${separators}#/${quotes}]|/(?!/))`;
  return re`${character}(?:\s*${character})*+`;
}

/** Both have lines of a name, a separator, and values with commas between. */
function grammar(nameScope: string, separators: string): Grammar {
  const valueEnd = re`(?=\s*(?:,|#|//|$))`;
  const values: Rule[] = [
    hashComment,
    slashComment,
    strings(),
    comma,
    token("constant.numeric", decimal + valueEnd),
    token("constant.language", `(?i:true|false)${valueEnd}`),
    token("support.constant", `[A-Za-z]+${valueEnd}`),
    token("string.unquoted", textUpTo(",")),
  ];
  const line: Rule = {
    begin: re`^\s*(${textUpTo(separators)})\s*([${separators}])?`,
    beginCaptures: groups(nameScope, "punctuation.separator.key-value"),
    end: "$",
    patterns: values,
  };
  return { patterns: [hashComment, slashComment, line] };
}

export const sba = grammar("entity.name.function", ":");
export const meta = grammar("support.type.property-name", "=:");
