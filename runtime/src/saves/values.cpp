#include <algorithm>
#include <unordered_map>

#include <gfc/detail/values.h>

namespace gfc::runtime::sbl {
namespace {

/// By spelling. Texts are numbered in written order, so where as many have come as have gone between two that have
/// stayed, the new ones are the old ones edited.
std::vector<std::uint32_t> match_texts(const Texts& before, const Texts& after) {
  std::unordered_map<std::string_view, std::uint32_t> numbers;
  for (std::uint32_t i = 0; i < after.size(); ++i) numbers.emplace(after[i], i);
  std::vector<std::uint32_t> matches(before.size(), absent);
  std::vector<bool> has_stayed(after.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    const auto found = numbers.find(before[i]);
    if (found == numbers.end()) continue;
    matches[i] = found->second;
    has_stayed[found->second] = true;
  }
  for (std::size_t first = 1, end = 1; first < before.size(); first = ++end) {
    while (end < before.size() && matches[end] == absent) ++end;
    if (end == first || matches[first - 1] == absent) continue;
    const std::size_t new_first = matches[first - 1] + 1;
    std::size_t new_end = new_first;
    while (new_end < after.size() && !has_stayed[new_end]) ++new_end;
    const bool is_same_place = new_end == (end < before.size() ? matches[end] : after.size());
    for (std::size_t i = first; is_same_place && new_end - new_first == end - first && i < end; ++i)
      matches[i] = static_cast<std::uint32_t>(new_first + i - first);
  }
  return matches;
}

/// Where the element of one array with this index lies in another of as many dimensions, or `absent`.
std::uint32_t same_element(std::uint32_t index, const ValueType& array, const ValueType& other) {
  std::uint32_t place = 0, stride = 1;
  for (std::size_t i = array.lengths.size(); i-- > 0; index /= array.lengths[i]) {
    if (index % array.lengths[i] >= other.lengths[i]) return absent;
    place += index % array.lengths[i] * stride;
    stride *= other.lengths[i];
  }
  return place;
}

bool is_whole_number(float number) {
  constexpr float limit = 2147483648.0F;
  return number >= -limit && number < limit && static_cast<float>(static_cast<std::int32_t>(number)) == number;
}

}  // namespace

Texts texts_in(const sbl_value_type* type) {
  return type == nullptr ? Texts() : Texts(type->names, type->names + type->count);
}

EventRecord::EventRecord(const sbl_event& event) {
  constexpr std::uint32_t word = sizeof(std::uint32_t);
  name.current = event.name;
  size = (event.size + word - 1) / word * word;
  for (const sbl_variable& parameter : std::span(event.parameters, event.parameter_count)) {
    ValueType type;
    const sbl_value_type* element = parameter.type;
    for (; element->kind == SBL_ARRAY; element = element->element) type.lengths.push_back(element->count);
    type.kind = element->kind;
    if (type.kind == SBL_TEXT) texts = element;
    if (type.kind == SBL_ENUM) {
      type.enumeration = static_cast<std::uint32_t>(enums.size());
      std::vector<Name>& members = enums.emplace_back();
      for (const char* member : std::span(element->names, element->count)) members.push_back({member});
    }
    variables.push_back({{parameter.name}, std::move(type), parameter.offset});
  }
}

bool is_valid(const Record& record, std::size_t text_count, const ValueType& type, const std::byte* value) {
  if (type.kind == SBL_BOOL)
    return std::all_of(value, value + type.size(), [](std::byte each) { return each <= std::byte{1}; });
  if (type.kind != SBL_ENUM && type.kind != SBL_TEXT) return true;
  const std::size_t count = type.kind == SBL_TEXT ? text_count : record.enums[type.enumeration].size();
  for (std::uint32_t left = type.element_count(); left > 0; --left, value += type.element_size()) {
    if (peek(value) >= count) return false;
  }
  return true;
}

std::vector<std::uint32_t> match_names(std::span<const Name* const> before, std::span<const Name* const> after) {
  std::unordered_map<std::string_view, std::uint32_t> indices;
  for (std::uint32_t i = 0; i < before.size(); ++i) indices.emplace(before[i]->current, i);
  std::vector<std::uint32_t> matches(before.size(), absent);
  std::vector<bool> is_matched(after.size());
  const auto match = [&](std::uint32_t index, std::string_view name, const auto& is_wanted) {
    const auto found = is_matched[index] ? indices.end() : indices.find(name);
    if (found == indices.end() || matches[found->second] != absent || !is_wanted(*before[found->second])) return;
    matches[found->second] = index;
    is_matched[index] = true;
  };
  const auto any = [](const Name&) { return true; };
  // A save that was made after a rename has the comment too, and its former name may since have gone to another.
  for (std::uint32_t i = 0; i < after.size(); ++i) {
    match(i, after[i]->current, [&](const Name& saved) {
      return std::ranges::find_first_of(saved.former, after[i]->former) != saved.former.end();
    });
  }
  for (std::uint32_t i = 0; i < after.size(); ++i) {
    for (const std::string& former : after[i]->former) match(i, former, any);
  }
  for (std::uint32_t i = 0; i < after.size(); ++i) match(i, after[i]->current, any);
  return matches;
}

bool ValueMap::carry(const ValueType& from, const std::byte* value, const ValueType& to, std::byte* place) {
  if (from.lengths.size() != to.lengths.size()) return false;
  const bool is_resized = from.lengths != to.lengths;
  bool is_whole = true;
  for (std::uint32_t i = 0, count = to.element_count(); i < count; ++i, place += to.element_size()) {
    const std::size_t source = is_resized ? same_element(i, to, from) : i;
    if (source != absent && !carry_element(from, value + source * from.element_size(), to, place)) is_whole = false;
  }
  return is_whole;
}

bool ValueMap::carry_element(const ValueType& from, const std::byte* value, const ValueType& to, std::byte* place) {
  if (from.kind == SBL_INT && to.kind == SBL_FLOAT) {
    poke(place, static_cast<float>(peek<std::int32_t>(value)));
  } else if (from.kind == SBL_FLOAT && to.kind == SBL_INT && is_whole_number(peek<float>(value))) {
    poke(place, static_cast<std::int32_t>(peek<float>(value)));
  } else if (from.kind != to.kind) {
    return false;
  } else if (to.kind == SBL_ENUM || to.kind == SBL_TEXT) {
    const std::vector<std::uint32_t>& numbers = numbers_for(from, to);
    if (peek(value) >= numbers.size() || numbers[peek(value)] == absent) return false;
    poke(place, numbers[peek(value)]);
  } else if (to.kind == SBL_BOOL) {
    poke(place, *value != std::byte{});
  } else if (to.kind == SBL_VEC) {
    poke(place, peek<std::uint64_t>(value));
  } else {
    poke(place, peek(value));
  }
  return true;
}

const std::vector<std::uint32_t>& ValueMap::numbers_for(const ValueType& from, const ValueType& to) {
  const bool is_text = to.kind == SBL_TEXT;
  const auto [known, is_new] = numbers_.try_emplace({is_text ? absent : from.enumeration, to.enumeration});
  if (is_new) {
    known->second = is_text ? match_texts(from_texts_, to_texts_)
                            : match_names(names_of(from_.enums[from.enumeration]), names_of(to_.enums[to.enumeration]));
  }
  return known->second;
}

}  // namespace gfc::runtime::sbl
