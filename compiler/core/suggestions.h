#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/index.h"
#include "core/language.h"

/// Help with what is being typed. The text is half written, so this works from its tokens.
namespace gfc {

struct Cursor {
  /// Gives nothing within a comment. The tokens must outlive the result.
  static std::optional<Cursor> at(Span place, TokenRun tokens, const Index& index, Context& context);

  /// What has been typed of a word, or of a string after its quote. It ends at the cursor, and may be empty.
  Span typed;
  bool is_in_string;
  /// The tokens before that word or string, without the comments.
  Tokens before;
  /// All the file's.
  TokenRun tokens;
  /// Of the file's unit, as the text now stands.
  const Index& index;
  Context& context;

  const SourceFile& file() const { return *typed.file; }
  /// Those of `before` that follow its last line end.
  TokenRun line() const;
  /// The text from the cursor to the end of its line.
  std::string_view rest_of_line() const;
  /// Whether a snippet would fit: the line goes on with nothing, a comment, or one of these characters.
  bool has_room(std::string_view may_follow = {}) const;
};

struct Completion {
  Symbol symbol;
  /// What to insert in place of the name, in the protocol's syntax for snippets: `wait ${1:ticks}`. It may be empty.
  std::string snippet;
};

/// How something is called, or how a line goes on.
struct Signature {
  struct Parameter {
    /// Its bytes in the label.
    std::size_t begin;
    std::size_t end;
    std::string documentation;
  };

  std::string label;
  std::string documentation;
  std::vector<Parameter> parameters;
  /// The parameter at the cursor. It may be past the last.
  std::size_t active = 0;

  /// Adds `separator` and then `text` to the label.
  void add_parameter(std::string_view separator, std::string_view text, std::string meaning = {});
  /// Adds `(a, b)`, given that pair of brackets.
  void add_list(std::string_view brackets, const std::vector<std::string>& names);
};

struct Suggestions {
  /// What may replace `Cursor::typed`, whatever that starts with. The likeliest are first.
  std::vector<Completion> completions;
  std::vector<Signature> signatures;

  void offer(Symbol symbol, std::string snippet = {}) {
    completions.push_back({std::move(symbol), std::move(snippet)});
  }
  void offer_file(std::string name) { offer({std::move(name), SymbolKind::file}); }
};

/// Text that stays as it is in a snippet.
std::string snippet_text(std::string_view text);
/// `${2:name}`.
std::string placeholder(std::size_t number, std::string_view name);

}  // namespace gfc
