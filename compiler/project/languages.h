#pragma once

#include <span>

#include "core/language.h"

namespace gfc {

class Disk;

/// A kind of file that `gfc build` writes. gfc must know its own outputs, so that it replaces no other file.
struct OutputKind {
  /// What follows the source's stem: `.map.json`.
  std::string_view suffix;
  /// Whether gfc wrote the file, by its contents. It may throw Failure for no. Null where the contents cannot tell.
  bool (*has_signature)(const Path& path, Disk& disk) = nullptr;
  /// Where a signature is not proof enough, the suffix of an output that a build always writes beside this one.
  std::string_view companion;
  /// Only some options give it, so a build with others leaves it in place.
  bool is_optional = false;
};

/// Makes a language known to every project. Only `registry::add` calls it, before any project is made.
void add_language(const Language& language, std::span<const OutputKind> outputs);

std::span<const Language* const> languages();
/// By the end of its name; null for a file that no build writes.
const OutputKind* output_kind_of(const Path& path);
std::vector<std::string_view> optional_output_suffixes();
/// By extension, in any case; null for a file that is not ours.
const Language* language_of(const Path& path);
/// Null unless it has the extension of an output that can be read back.
const Language* language_that_built(const Path& output);
/// Of a source or such an output.
const Language* language_behind(const Path& path);
/// ".axi, .mlf, … or .sbl".
std::string listed_extensions();

}  // namespace gfc
