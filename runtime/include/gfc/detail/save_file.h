#pragma once

#include <functional>

#include <gfc/atom_writer.h>
#include <gfc/detail/migration.h>

/// What the save of a monster and that of a world have in common. docs/formats.md gives both.
namespace gfc::runtime::sbl {

inline constexpr std::uint32_t save_version = 1;
inline constexpr std::string_view monster_save_tag = "SBLM", world_save_tag = "SBLW";

/// Wraps the contents in an atom with this tag, the version and a checksum.
std::string write_save(std::string_view tag, const std::function<void(AtomWriter&)>& write_contents);

/// Gives the contents of a save with this tag, or else sets `why`.
std::optional<Bytes> open_save(Bytes save, std::string_view tag, std::string& why);
/// The refusal of a save whose checksum is right, but which makes no sense in this part.
Summary damaged(const std::string& part);

void write_texts(AtomWriter& out, const Texts& texts);
Texts read_texts(AtomReader& in);

/// Writes the monsters of one build, which must outlive it.
class MonsterWriter {
 public:
  explicit MonsterWriter(const Build& build) : inspector_(build.schema, 0), bytes_(build.schema.size) {}
  void write(AtomWriter& out, const void* monster);

 private:
  Inspector inspector_;
  std::vector<std::byte> bytes_;
};

/// Reads the monsters that a MonsterWriter wrote.
class MonsterReader {
 public:
  explicit MonsterReader(const Build& build) : inspector_(build.schema, build.texts.size()), size_(build.schema.size) {}

  /// It is good until the next one is read. Null if the save ends too soon.
  const std::byte* read(AtomReader& in);
  /// Names the damaged part of the monster that was last read. Empty if there is none.
  std::string damage() { return inspector_.damage_in(bytes_.data()); }

 private:
  Inspector inspector_;
  std::size_t size_;
  std::vector<std::byte> bytes_;
};

}  // namespace gfc::runtime::sbl
