#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "core/source.h"

namespace gfc {

/// The record that `gfc build` keeps in an output folder of the files that it wrote there, so that it replaces and
/// removes only its own. docs/formats.md gives the format. Paths are absolute here, and relative in the file.
struct OutputList {
  static constexpr std::string_view file_name = ".gfc-output";

  struct Entry {
    /// Of the file's contents. There are two while a build replaces it, in case that is cut short.
    std::set<std::uint64_t> hashes;
    /// Empty where it is not known.
    Path source;
  };

  Path folder;
  std::map<Path, Entry> entries;

  static std::uint64_t hash_of(std::string_view contents);

  /// Throws Failure for text that is damaged, or of a later version.
  static OutputList parse(const Path& folder, std::string_view text);
  /// Empty where the folder has none. One of version 0, which only marked the folder, is given the files there that
  /// have gfc's signature.
  static OutputList read(const Path& folder);
  std::string text() const;

  /// Whether the file is listed, and is as gfc wrote it.
  bool vouches_for(const Path& file) const;
};

}  // namespace gfc
