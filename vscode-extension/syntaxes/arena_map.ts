// The arena's maps, as runtime/src/arena/arena_map.cpp reads them.
import { comma, type Grammar, groups, re, slashComment, strings, token, tokens } from "./common.ts";

const name = "[A-Za-z_][A-Za-z0-9_]*";
const number = token("constant.numeric", re`-?\.?[0-9][\w.]*`);
const letter = "entity.name.type";

export const map: Grammar = {
  patterns: [
    slashComment,
    {
      begin: re`^\s*([A-Z])\s*(=)\s*(${name})?`,
      beginCaptures: groups(letter, "keyword.operator", "entity.name.type"),
      end: "$",
      patterns: [
        slashComment,
        strings("nt"),
        tokens(re`(${name})\s*(=)`, "variable.parameter", "keyword.operator"),
        token("entity.name.function", re`${name}(?=\s*\()`),
        token("constant.language", re`(?:true|false|none|player)\b`),
        token(letter, re`[A-Z]\b`),
        token("variable.other.enummember", name),
        number,
        comma,
      ],
    },
    {
      begin: re`^\s*(?:(walk|wait|shoot|shout|repeat)\b|(?=[a-z]))`,
      beginCaptures: groups("keyword.control"),
      end: "$",
      patterns: [slashComment, number],
    },
    token("keyword.other.wall", "#+"),
    token("variable.language", "@"),
    token(letter, "[A-Z]"),
  ],
};
