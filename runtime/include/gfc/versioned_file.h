#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <gfc/atom_reader.h>

namespace gfc::runtime {

/// Gives the contents of what AtomWriter::checked_atom wrote, whose tag the caller has checked. Or else it sets `why`
/// to a sentence about `subject`, such as "the save".
std::optional<Bytes> open_checked_atom(Bytes bytes, std::uint32_t known_version, const std::string& subject,
                                       std::string& why);

/// Reads a file of one of our own formats: a single atom that starts with a version. `read` takes the rest of it.
template <typename Contents>
std::optional<Contents> load_versioned(Bytes bytes, std::string_view tag, std::uint32_t known_version,
                                       Contents (*read)(AtomReader&), std::string& error) {
  AtomReader file(bytes);
  if (!file.next_is(tag)) {
    error = "the file does not start with " + std::string(tag);
    return std::nullopt;
  }
  AtomReader atom = file.open(tag);
  const std::uint32_t version = atom.u32();
  if (version > known_version) {
    error = "the file is of version " + std::to_string(version) + ", which is newer than this runtime";
    return std::nullopt;
  }
  Contents contents = read(atom);
  const bool is_whole = !file.failed() && atom.at_end() && file.at_end() && bytes.size() % atom_alignment == 0;
  if (version == known_version && is_whole) return contents;
  error = "the file is damaged";
  return std::nullopt;
}

}  // namespace gfc::runtime
