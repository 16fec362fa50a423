#pragma once

#include <cstring>
#include <map>
#include <span>
#include <string_view>

#include <gfc/schema.h>

/// Checks the values of one build, and carries them to another. The headers in this folder are the runtime's own.
namespace gfc::runtime::sbl {

template <typename Value = std::uint32_t>
Value peek(const std::byte* place) {
  Value value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

void poke(std::byte* place, const auto& value) { std::memcpy(place, &value, sizeof value); }

/// A build's table of texts.
using Texts = std::vector<std::string_view>;
Texts texts_in(const sbl_value_type* type);

/// An event's arguments, as its descriptor gives them.
struct EventRecord : Record {
  explicit EventRecord(const sbl_event& event);

  /// The type of any text among them, or null.
  const sbl_value_type* texts = nullptr;
};

/// Whether each bool is 0 or 1, and each enum and text is in range.
bool is_valid(const Record& record, std::size_t text_count, const ValueType& type, const std::byte* value);

/// For each old name, the index of the new one that it has become, or `absent`.
std::vector<std::uint32_t> match_names(std::span<const Name* const> before, std::span<const Name* const> after);

std::vector<const Name*> names_of(const auto& items) {
  std::vector<const Name*> names;
  names.reserve(items.size());
  for (const auto& item : items) {
    if constexpr (requires { item.name; }) {
      names.push_back(&item.name);
    } else {
      names.push_back(&item);
    }
  }
  return names;
}

/// Converts values between two builds, which must outlive it. An enum or a text is matched by its spelling.
class ValueMap {
 public:
  ValueMap(const Record& from, const Texts& from_texts, const Record& to, const Texts& to_texts)
      : from_(from), to_(to), from_texts_(from_texts), to_texts_(to_texts) {}

  /// Writes the elements that both types have room for, and leaves the others alone. False if the new type cannot
  /// hold one of those. It takes any bytes, and writes only valid values.
  bool carry(const ValueType& from, const std::byte* value, const ValueType& to, std::byte* place);

 private:
  bool carry_element(const ValueType& from, const std::byte* value, const ValueType& to, std::byte* place);
  /// The new number of each member, or of each text.
  const std::vector<std::uint32_t>& numbers_for(const ValueType& from, const ValueType& to);

  const Record &from_, &to_;
  const Texts &from_texts_, &to_texts_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> numbers_;
};

}  // namespace gfc::runtime::sbl
