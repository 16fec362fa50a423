#pragma once

#include <functional>

#include <gfc/atom_writer.h>
#include <gfc/detail/migration.h>

/// What the save of a monster and that of a world have in common. docs/formats.md gives both.
namespace gfc::runtime::sbl {

inline constexpr std::uint32_t save_version = 1;
inline constexpr std::string_view monster_save_tag = "SBLM", world_save_tag = "SBLW";

/// A whole save but for its checksum, which `seal` adds. A caller that only asks for the size is spared that work.
std::string unsealed_save(std::string_view tag, const std::function<void(AtomWriter&)>& write_contents);
void seal(std::string& save);

/// Gives the contents of a save with this tag, or else sets `why`.
std::optional<Bytes> open_save(Bytes save, std::string_view tag, std::string& why);
/// For contents that make no sense, in spite of their checksum.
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

/// Reads what that wrote.
class MonsterReader {
 public:
  explicit MonsterReader(const Build& build) : inspector_(build.schema, build.texts.size()), size_(build.schema.size) {}

  /// It is good until the next one is read. Null if the save ends too soon.
  const std::byte* read(AtomReader& in);
  /// Of the last one that was read, as Inspector gives it.
  std::string damage() { return inspector_.damage_in(bytes_.data()); }

 private:
  Inspector inspector_;
  std::size_t size_;
  std::vector<std::byte> bytes_;
};

}  // namespace gfc::runtime::sbl
