// grammars/Movie.g4. Line ends mean nothing and no word is reserved, so each block has rules of its own.
import {
  blockComment,
  comma,
  decimal,
  type Grammar,
  groups,
  hashComment,
  plain,
  quotes,
  re,
  type Rule,
  slashComment,
  strings,
  token,
} from "./common.ts";

const inWord = re`(?:[^\s{}(),${quotes}#/]|/(?![/*]))`;
const word = `${inWord}+`;
const keyword = (words: string) => `(${words})(?!${inWord})`;

const comments = [hashComment, slashComment, blockComment];
const values = [...comments, strings("nt"), token("constant.numeric", `${decimal}(?!${inWord})`), comma];

const parameters: Rule = { begin: re`\{`, end: re`\}`, patterns: [...values, token("variable.parameter", word)] };

function keywordAndWord(keywords: string, wordScope: string): Rule {
  return {
    begin: keyword(keywords),
    beginCaptures: groups("keyword.other"),
    end: `(${word})|(?=[{}])`,
    endCaptures: groups(wordScope),
    patterns: comments,
  };
}

function block(opener: string, scope: string, head: Rule[], body: Rule[]): Rule {
  return {
    begin: keyword(opener),
    beginCaptures: groups(scope),
    end: re`\}`,
    patterns: [{ begin: re`\{`, end: re`(?=\})`, patterns: [...values, parameters, ...body] }, ...head],
  };
}

export const movie: Grammar = {
  patterns: [
    ...values,
    token("keyword.other", keyword("length|fps")),
    block(
      "stream",
      "storage.type",
      [...comments, token("entity.name.type", word)],
      [
        token("keyword.other", keyword("name")),
        keywordAndWord("type", "support.type"),
        keywordAndWord("interpolator|watcher", "support.function"),
        plain(word),
      ],
    ),
    block("time", "keyword.control", values, [token("variable.other", word)]),
    plain(word),
  ],
};
