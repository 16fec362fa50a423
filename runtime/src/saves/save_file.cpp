#include <gfc/detail/save_file.h>
#include <gfc/versioned_file.h>

namespace gfc::runtime::sbl {

std::string write_save(std::string_view tag, const std::function<void(AtomWriter&)>& write_contents) {
  AtomWriter out;
  out.checked_atom(tag, save_version, [&] { write_contents(out); });
  return out.take();
}

std::optional<Bytes> open_save(Bytes save, std::string_view tag, std::string& why) {
  const AtomReader in(save);
  if (in.next_is(tag)) return open_checked_atom(save, save_version, "the save", why);
  why = in.next_is(world_save_tag)     ? "this is the save of a world, which sbl_world_load takes"
        : in.next_is(monster_save_tag) ? "this is the save of one monster, which sbl_load takes"
        : save.empty()                 ? "the save is empty"
                                       : "this is not a save of monsters";
  return std::nullopt;
}

Summary damaged(const std::string& part) { return Summary::refusal("the save is damaged in " + part); }

void write_texts(AtomWriter& out, const Texts& texts) {
  out.count(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) out.text(texts[i]);
}

Texts read_texts(AtomReader& in) {
  std::vector<std::string_view> texts(in.count(sizeof(std::uint32_t)));
  for (std::string_view& text : texts) text = in.text();
  return Texts(std::move(texts));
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
