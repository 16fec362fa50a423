#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/source.h"

/// What an editor knows of a unit. A language only fills it in: hovering, going to a definition, finding references,
/// renaming, outlining and colouring are written once, over this.
namespace gfc {

enum class SymbolKind {
  keyword,
  /// A part of a file that has no name of its own.
  section,
  /// One line of a script.
  step,
  key,
  /// One of a fixed set of words.
  choice,
  /// Something that data declares, such as a camera.
  label,
  file,
  type,
  enumeration,
  class_,
  state,
  function,
  event,
  test,
  constant,
  field,
  variable,
  parameter,
};

struct Symbol {
  std::string name;
  SymbolKind kind = SymbolKind::label;
  /// One line of plain text that says what it is, as in `var ammo: int`.
  std::string signature;
  /// Markdown.
  std::string documentation;
  /// Its name, where it is first declared. Without a file, it is built into the language, or is itself a file.
  Span declaration;
  /// The language's own word for what it is, by which completion picks among symbols.
  std::string_view group;
  /// Why it cannot be renamed, if it is declared and cannot.
  std::string_view is_fixed_because;
  /// The file that it stands for, if any.
  Path target;
};

using SymbolId = std::uint32_t;

/// One span may be an occurrence of several symbols, and they then keep one name between them.
struct Occurrence {
  /// A tie is a declaration of something else that must have this symbol's name, such as what overrides it.
  enum class Role { declaration, use, tie };

  Span span;
  Role role;
  SymbolId symbol;

  bool operator==(const Occurrence&) const = default;
};

/// An entry of a file's outline. It is nested in those whose extents hold it.
struct Heading {
  Span span;
  Span extent;
  std::string name;
  SymbolKind kind;
  std::string detail;
};

/// A few words to show beside the text, as if they were written.
struct Hint {
  /// The name of a parameter goes before its span, and a type after it.
  enum class Kind { parameter, type };

  Span span;
  Kind kind;
  std::string label;
};

/// Markdown that holds for a stretch of text, whatever its names are.
struct Note {
  Span span;
  std::string text;
};

/// Every list is in written order, once `finish` has been called.
struct FileIndex {
  std::vector<Occurrence> occurrences;
  std::vector<Heading> headings;
  std::vector<Hint> hints;
  std::vector<Note> notes;

  /// Those of the name that the offset lies in, or else that ends there.
  std::span<const Occurrence> occurrences_at(std::uint32_t offset) const;
  /// The innermost around the offset, or null.
  const Note* note_at(std::uint32_t offset) const;
};

class Index {
 public:
  /// Also notes the symbol's own `declaration`.
  SymbolId declare(Symbol symbol);
  void add(Span span, Occurrence::Role role, SymbolId symbol);
  void use(Span span, SymbolId symbol) { add(span, Occurrence::Role::use, symbol); }
  /// For a word of the language. `describe` gives its Symbol, and is called once for each `entry` of a table.
  void use_built_in(Span span, const void* entry, const auto& describe) {
    const auto [known, is_new] = built_in_.try_emplace(entry);
    if (is_new) known->second = declare(describe());
    use(span, known->second);
  }
  void link(Span span, const Path& target);
  void outline(Heading heading);
  void hint(Span span, Hint::Kind kind, std::string label);
  void annotate(Span span, std::string markdown);
  /// Sorts, and drops repeats.
  void finish();

  const std::vector<Symbol>& symbols() const { return symbols_; }
  const Symbol& operator[](SymbolId id) const { return symbols_[id]; }
  Symbol& operator[](SymbolId id) { return symbols_[id]; }
  const FileIndex& in(const SourceFile& file) const;
  const std::map<const SourceFile*, FileIndex>& files() const { return files_; }

 private:
  std::vector<Symbol> symbols_;
  std::map<const SourceFile*, FileIndex> files_;
  std::unordered_map<const void*, SymbolId> built_in_;
  std::unordered_map<std::string, SymbolId> linked_;
};

}  // namespace gfc
