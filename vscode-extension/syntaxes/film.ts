// grammars/Tracks.g4, Axi.g4 and Mlf.g4. No keyword is reserved, so each is known by its place in a line.
import { type Grammar, groups, hashComment, plain, quotes, re, type Rule, strings, token, tokens } from "./common.ts";

const inWord = re`[^\s#${quotes}]`;
const word = `${inWord}+`;
const number = `[+-]?[0-9]+(?!${inWord})`;
const namedScore = re`([^\s#${quotes}+-]+)([+-][0-9]+)(?!${inWord})`;

const declaredTag = "entity.name.type";
const usedTag = "variable.other";

/** A keyword at the start of a line, and as many words after it as have scopes. */
function line(keywords: string, keywordScope: string, ...wordScopes: string[]): Rule {
  const words = re`(?:\s+(${word}))?`.repeat(wordScopes.length);
  return tokens(re`^\s*((?i:${keywords}))(?!${inWord})${words}`, keywordScope, ...wordScopes);
}

const tracks: Rule[] = [
  tokens(
    re`^\s*((?i:TRACK))(?!${inWord})(?:\s+((?i:FROM))(?!${inWord})(?:\s+(${word}))?)?`,
    "keyword.control",
    "keyword.control",
    usedTag,
  ),
  line("VIDEO|CHOICES|ENDING|TITLE", "keyword.other"),
  line("INCLUDE", "keyword.control.import"),
  hashComment,
  strings(),
  {
    begin: re`(?:^|(?<=[${quotes}])|(?<=(?i:DATA)))(?=\s*${namedScore})`,
    end: "$",
    patterns: [hashComment, tokens(namedScore, "variable.other.property", "constant.numeric")],
  },
  token("constant.numeric", number),
  plain(word),
];

export const axi: Grammar = {
  patterns: [
    line("RELAY", "storage.type", declaredTag, usedTag),
    line("SHOT|LEADIN|LEADOUT|LOOP|HYPER|BURN|SWITCH|CHANGEDISK", "storage.type", declaredTag),
    ...tracks,
  ],
};

export const mlf: Grammar = {
  patterns: [
    line("FILM|CONTROL", "storage.type", declaredTag),
    line("TYPE|RULE", "keyword.other", "support.constant"),
    tokens(
      re`^\s*((?i:DATA))(?!${inWord})(?:\s+(?!${number}|${word}[+-][0-9]+(?!${inWord}))(${word}))?`,
      "keyword.other",
      usedTag,
    ),
    {
      begin: re`^\s*((?i:LINK|BACKLINK))(?!${inWord})`,
      beginCaptures: groups("keyword.other"),
      end: "$",
      patterns: [hashComment, token("constant.language", `(?i:END|START|<nc>)(?!${inWord})`), token(usedTag, word)],
    },
    ...tracks,
  ],
};
