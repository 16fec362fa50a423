#include <gfc/detail/save_file.h>

namespace gfc::runtime::sbl {
namespace {

/// After the atom's header, the version and the checksum.
constexpr std::size_t contents_offset = atom_header_size + 2 * sizeof(std::uint32_t);

std::string obstacle_to_opening(Bytes save, std::string_view tag) {
  AtomReader in(save);
  if (!in.next_is(tag)) {
    if (in.next_is(world_save_tag)) return "this is the save of a world, which sbl_world_load takes";
    if (in.next_is(monster_save_tag)) return "this is the save of one monster, which sbl_load takes";
    return save.empty() ? "the save is empty" : "this is not a save of monsters";
  }
  in.bytes(tag.size());
  const std::uint32_t size = in.u32(), version = in.u32();
  if (save.size() < contents_offset) return "the save is cut short";
  if (size != save.size()) {
    return std::string(size > save.size() ? "the save is cut short" : "other data follows the save") + ": it has " +
           std::to_string(save.size()) + " bytes, and should have " + std::to_string(size);
  }
  if (version > save_version)
    return "the save is of version " + std::to_string(version) + ", which is newer than this runtime";
  in.checksum();
  return in.failed() || version != save_version ? "the save is damaged: its checksum is wrong" : "";
}

}  // namespace

std::string write_save(std::string_view tag, const std::function<void(AtomWriter&)>& write_contents) {
  AtomWriter out;
  out.checked_atom(tag, save_version, [&] { write_contents(out); });
  return out.take();
}

std::optional<Bytes> open_save(Bytes save, std::string_view tag, std::string& why) {
  why = obstacle_to_opening(save, tag);
  return why.empty() ? std::optional(save.subspan(contents_offset)) : std::nullopt;
}

Summary damaged(const std::string& part) { return Summary::refusal("the save is damaged in " + part); }

void write_texts(AtomWriter& out, const Texts& texts) {
  out.count(texts.size());
  for (const std::string_view text : texts) out.text(text);
}

Texts read_texts(AtomReader& in) {
  Texts texts(in.count(sizeof(std::uint32_t)));
  for (std::string_view& text : texts) text = in.text();
  return texts;
}

void MonsterWriter::write(AtomWriter& out, const void* monster) {
  std::memcpy(bytes_.data(), monster, bytes_.size());
  inspector_.to_saved_order(bytes_.data());
  out.bytes(as_text(bytes_));
}

const std::byte* MonsterReader::read(AtomReader& in) {
  const Bytes saved = in.bytes(size_);
  if (in.failed()) return nullptr;
  bytes_.assign(saved.begin(), saved.end());
  inspector_.from_saved_order(bytes_.data());
  return bytes_.data();
}

}  // namespace gfc::runtime::sbl
