// The shape of a TextMate grammar, and the pieces of grammars/Common.g4. The expressions are Oniguruma's.
//
// These grammars know syntax only. Which keys, macro-actions and names exist is for the server's semantic tokens.

type Captures = Record<number, { name: string }>;

export interface Rule {
  name?: string;
  match?: string;
  captures?: Captures;
  begin?: string;
  beginCaptures?: Captures;
  end?: string;
  endCaptures?: Captures;
  patterns?: Rule[];
}

export interface Grammar {
  patterns: Rule[];
}

export const re = String.raw;

/** Names the groups of an expression, from the first on. */
export function groups(...scopes: string[]): Captures {
  return Object.fromEntries(scopes.map((name, index) => [index + 1, { name }]));
}

export function token(name: string, match: string): Rule {
  return { name, match };
}

export function tokens(match: string, ...scopes: string[]): Rule {
  return { match, captures: groups(...scopes) };
}

/** Consumes a word, so that no other rule starts in the middle of it. */
export function plain(match: string): Rule {
  return { match };
}

export const quotes = '"“”„';
export const decimal = re`[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?`;

export const hashComment = token("comment.line.number-sign", "#.*");
export const slashComment = token("comment.line.double-slash", "//.*");
export const blockComment: Rule = { name: "comment.block", begin: re`/\*`, end: re`\*/` };
export const comma = token("punctuation.separator", ",");

/** A string ends with the kind of quote that began it, or else with its line. */
export function strings(controlEscapes = ""): Rule {
  const patterns = [token("constant.character.escape", re`\\[\\"“”${controlEscapes}]`)];
  return {
    patterns: [
      { name: "string.quoted.double", begin: '"', end: '"|$', patterns },
      { name: "string.quoted.other", begin: "[“”„]", end: "[“”]|$", patterns },
    ],
  };
}
