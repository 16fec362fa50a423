#pragma once

#include <algorithm>
#include <string_view>

/// Kinds of token, told by their spellings.
namespace gfc::sbl {

inline bool is_among(std::string_view spelling, std::initializer_list<std::string_view> spellings) {
  return std::ranges::find(spellings, spelling) != spellings.end();
}

inline bool is_assignment(std::string_view token) {
  return is_among(token, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="});
}

inline bool is_operator(std::string_view token) {
  return is_assignment(token) || is_among(token, {"+",  "-",   "*",  "/",  "%", "<<", ">>", "&",  "^",
                                                  "|",  "~",   "==", "!=", "<", "<=", ">",  ">=", "and",
                                                  "or", "not", ".",  "..", ",", ":",  "->", "=>"});
}

inline bool is_label(std::string_view token) {
  return is_among(token, {"at", "to", "toward", "from", "by", "with", "within", "for", "of"});
}

}  // namespace gfc::sbl
