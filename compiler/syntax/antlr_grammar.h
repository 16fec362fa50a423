#pragma once

#include <map>
#include <set>
#include <string_view>

#include "core/code.h"

namespace gfc::antlr {

/// What the bridge must know of a grammar beyond its .g4 file. Rules and tokens go by their generated constants.
///
/// The bridge also recognises the tokens NEWLINE, UNCLOSED_STRING and UNCLOSED_COMMENT by name, and brackets by their
/// spelling. Tokens on the hidden channel are comments.
struct Grammar {
  const Code& syntax_error;
  /// The author's words for rules and tokens: "an expression". A token with one spelling needs none.
  std::map<std::size_t, std::string_view> rule_words;
  std::map<std::size_t, std::string_view> token_words;
  /// A mistake spoils the nearest of these rules around it, or else the whole item, and parsing resumes after that.
  /// Every other rule in a tree is complete, so only these need testing with `is_broken`.
  std::set<std::size_t> recovery_rules;
  /// Rules of the form `'{' element* '}'`, in which a line that starts no element is reported and passed over.
  /// Such a rule's words name its elements. A grammar that has any is one whose braces span lines.
  std::set<std::size_t> block_rules;
  /// What to add when one of these spellings is the mistake, for habits from other languages.
  std::map<std::string_view, std::string_view> advice;
};

}  // namespace gfc::antlr
