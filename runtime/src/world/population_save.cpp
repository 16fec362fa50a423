// Writes the save of a world. docs/formats.md gives the format.

#include <gfc/detail/population.h>

namespace gfc::runtime::sbl {
namespace {

/// Numbers things in the order in which they are first seen, so that a save does not depend on their addresses.
class Catalogue {
 public:
  std::uint32_t number_of(const void* thing) {
    const auto [known, is_new] = numbers_.try_emplace(thing, size());
    if (is_new) things_.push_back(thing);
    return known->second;
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(things_.size()); }
  template <typename Thing>
  const Thing* at(std::uint32_t number) const {
    return static_cast<const Thing*>(things_[number]);
  }

 private:
  std::vector<const void*> things_;
  std::map<const void*, std::uint32_t> numbers_;
};

/// Without the padding, which holds whatever was on the sender's stack.
void write_arguments(AtomWriter& out, const Record& record, const std::byte* arguments) {
  std::vector<std::byte> bytes(record.size);
  for (const Variable& parameter : record.variables)
    std::memcpy(&bytes[parameter.offset], arguments + parameter.offset, parameter.type.size());
  swap_saved_order(record, bytes.data());
  out.bytes(as_text(bytes));
}

}  // namespace

std::size_t Population::size_of_monsters() const {
  constexpr std::size_t kind_and_entity = 2 * sizeof(std::uint32_t);
  std::size_t size = 0;
  for (const Member& member : contents_.members)
    size += member.is_removed ? 0 : kind_and_entity + member.kind->type.size;
  return size;
}

std::size_t Population::size_of_save() const { return save_with({}, {}).size() + size_of_monsters(); }

std::string Population::save(const Extra& extra) const { return save_with(contents_.members, extra); }

std::string Population::save_with(std::span<const Member> members, const Extra& extra) const {
  Catalogue kinds, events, tables;
  std::size_t count = 0;
  for (const Member& member : contents_.members) {
    if (member.is_removed) continue;
    if (!member.kind->build) return "";
    kinds.number_of(member.kind);
    ++count;
  }
  for (const Message& message : contents_.queue.messages) events.number_of(message.event);
  std::vector<EventRecord> forms;
  for (std::uint32_t i = 0; i < events.size(); ++i)
    tables.number_of(forms.emplace_back(*events.at<sbl_event>(i)).texts);
  const auto texts_of = [](const Kind& kind) { return kind.build->texts.empty() ? nullptr : kind.type.texts; };
  for (std::uint32_t i = 0; i < kinds.size(); ++i) tables.number_of(texts_of(*kinds.at<Kind>(i)));

  return write_save(world_save_tag, [&](AtomWriter& out) {
    for (const std::uint32_t word : {contents_.seed, contents_.ticks, contents_.next_id, contents_.last_entity})
      out.u32(word);
    out.count(tables.size());
    for (std::uint32_t i = 0; i < tables.size(); ++i) write_texts(out, texts_in(tables.at<sbl_value_type>(i)));

    std::vector<MonsterWriter> writers;
    out.count(kinds.size());
    for (std::uint32_t i = 0; i < kinds.size(); ++i) {
      const Kind* kind = kinds.at<Kind>(i);
      out.u32(tables.number_of(texts_of(*kind)));
      out.text(as_text(kind->build->bytes));
      writers.emplace_back(*kind->build);
    }
    out.count(count);
    // With room for some events too, so that the monsters need not be copied again.
    if (!members.empty()) out.reserve(size_of_monsters() * 9 / 8);
    for (const Member& member : members) {
      if (member.is_removed) continue;
      const std::uint32_t kind = kinds.number_of(member.kind);
      out.u32(kind);
      out.u32(member.entity);
      writers[kind].write(out, bytes_of(member));
    }

    out.count(forms.size());
    for (const EventRecord& form : forms) {
      out.u32(tables.number_of(form.texts));
      out.text(encode(form));
    }
    out.count(contents_.queue.messages.size());
    contents_.queue.for_each([&](const Message& message, std::span<const sbl_entity> targets, const std::byte* values) {
      out.u32(events.number_of(message.event));
      out.u32(message.sender);
      out.count(targets.size());
      for (const sbl_entity target : targets) out.u32(target);
      write_arguments(out, forms[events.number_of(message.event)], values);
    });
    extra.write(out);
  });
}

}  // namespace gfc::runtime::sbl
