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

/// The type of the elements along an array's first dimension.
ValueType row_of(ValueType array) {
  array.lengths.erase(array.lengths.begin());
  return array;
}

/// A list's array, cut down to the elements that it has. The length must be in range.
ValueType used_items(const Compound& list, std::uint32_t length) {
  ValueType items = list.items().type;
  items.lengths.front() = length;
  return items;
}

bool is_valid_compound(const Record& record, std::size_t text_count, const ValueType& type, const std::byte* value) {
  const Compound& compound = record.compounds[type.definition];
  if (type.kind == SBL_LIST) {
    return peek(value) <= compound.items().type.lengths.front() &&
           is_valid(record, text_count, used_items(compound, peek(value)), value + compound.items().offset);
  }
  return std::ranges::all_of(compound.members, [&](const Variable& member) {
    return is_valid(record, text_count, member.type, value + member.offset);
  });
}

bool is_whole_number(float number) {
  constexpr float limit = 2147483648.0F;
  return number >= -limit && number < limit && static_cast<float>(static_cast<std::int32_t>(number)) == number;
}

}  // namespace

bool Texts::operator==(const Texts& other) const {
  for (std::size_t i = 0; size_ == other.size_ && i < size_; ++i) {
    if ((*this)[i] != other[i]) return false;
  }
  return size_ == other.size_;
}

Texts texts_in(const sbl_value_type* type) { return type == nullptr ? Texts() : Texts(*type); }

EventRecord::EventRecord(const sbl_event& event) {
  constexpr std::uint32_t word = sizeof(std::uint32_t);
  name.current = event.name;
  size = (event.size + word - 1) / word * word;
  for (const sbl_variable& parameter : std::span(event.parameters, event.parameter_count))
    variables.push_back({{parameter.name}, describe(*parameter.type), parameter.offset});
}

ValueType EventRecord::describe(const sbl_value_type& described) {
  ValueType type;
  const sbl_value_type* element = &described;
  for (; element->kind == SBL_ARRAY; element = element->element) type.lengths.push_back(element->count);
  type.kind = element->kind;
  if (type.kind == SBL_TEXT) texts = element;
  if (type.kind == SBL_ENUM) {
    type.definition = static_cast<std::uint32_t>(enums.size());
    std::vector<Name>& members = enums.emplace_back();
    for (const char* member : std::span(element->names, element->count)) members.push_back({member});
  }
  if (!type.is_compound()) return type;

  Compound compound{element->size};
  if (type.kind == SBL_LIST) {
    ValueType items = describe(*element->element);
    items.lengths.insert(items.lengths.begin(), element->count);
    compound.members = {{{"count"}}, {{"items"}, std::move(items), sizeof(std::int32_t)}};
  }
  for (std::uint32_t i = 0; type.kind == SBL_STRUCT && i < element->count; ++i)
    compound.members.push_back(
        {{element->fields[i].name}, describe(*element->fields[i].type), element->fields[i].offset});
  type.definition = static_cast<std::uint32_t>(compounds.size());
  type.compound_size = compound.size;
  compounds.push_back(std::move(compound));
  return type;
}

bool is_valid(const Record& record, std::size_t text_count, const ValueType& type, const std::byte* value) {
  if (type.kind == SBL_BOOL)
    return std::all_of(value, value + type.size(), [](std::byte each) { return each <= std::byte{1}; });
  if (type.kind != SBL_ENUM && type.kind != SBL_TEXT && !type.is_compound()) return true;
  const std::size_t count = type.kind == SBL_ENUM ? record.enums[type.definition].size() : text_count;
  for (std::uint32_t left = type.element_count(); left > 0; --left, value += type.element_size()) {
    if (type.is_compound() ? !is_valid_compound(record, text_count, type, value) : peek(value) >= count) return false;
  }
  return true;
}

void for_each_bool(const Record& record, const ValueType& type, std::size_t offset,
                   const std::function<void(std::size_t)>& visit) {
  if (type.kind != SBL_BOOL && !type.is_compound()) return;
  for (std::uint32_t left = type.element_count(); left > 0; --left, offset += type.element_size()) {
    if (type.kind == SBL_BOOL) {
      visit(offset);
      continue;
    }
    for (const Variable& member : record.compounds[type.definition].members)
      for_each_bool(record, member.type, offset + member.offset, visit);
  }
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

bool ValueMap::carry(const ValueType& from, const std::byte* value, const ValueType& to, std::byte* place,
                     Place state) {
  if (from.kind == SBL_FLOAT && to.kind == SBL_VEC3 && !from.lengths.empty() && from.lengths.back() == 3)
    return carry({SBL_VEC3, absent, {from.lengths.begin(), from.lengths.end() - 1}}, value, to, place, state);
  if (from.lengths.size() != to.lengths.size()) return false;
  const bool is_resized = from.lengths != to.lengths;
  bool is_whole = true;
  for (std::uint32_t i = 0, count = to.element_count(); i < count; ++i, place += to.element_size()) {
    const std::size_t source = is_resized ? same_element(i, to, from) : i;
    if (source != absent) {
      is_whole = carry_element(from, value + source * from.element_size(), to, place, state) && is_whole;
    } else if (state == Place::blank && to.kind == SBL_STRUCT) {
      write_defaults(to_.compounds[to.definition], 0, to.element_size(), place);
    }
  }
  return is_whole;
}

bool ValueMap::carry_variable(std::uint32_t from, const std::byte* value, std::uint32_t to, std::byte* place,
                              Place state) {
  const ValueType &before = from_.variables[from].type, &after = to_.variables[to].type;
  const auto was = std::ranges::find(from_.tables, from, &Table::variable);
  const auto is = std::ranges::find(to_.tables, to, &Table::variable);
  if (was == from_.tables.end() || is == to_.tables.end()) return carry(before, value, after, place, state);

  const ValueType old_row = row_of(before), new_row = row_of(after);
  bool is_whole = true;
  for (const std::uint32_t row : numbers_for({SBL_ENUM, was->enumeration}, {SBL_ENUM, is->enumeration})) {
    if (row != absent) is_whole = carry(old_row, value, new_row, place + row * new_row.size(), state) && is_whole;
    value += old_row.size();
  }
  return is_whole;
}

void ValueMap::write_defaults(const Compound& compound, std::uint64_t first, std::uint64_t end, std::byte* place) {
  for (const auto [offset, bits, is_bool] : compound.defaults) {
    if (offset >= first && offset < end) is_bool ? poke(place + offset, true) : poke(place + offset, bits);
  }
}

bool ValueMap::carry_struct(const Compound& from, const std::byte* value, const Compound& to, std::byte* place,
                            Place state) {
  const auto [known, is_new] = members_.try_emplace({&from, &to});
  if (is_new) known->second = match_names(names_of(from.members), names_of(to.members));
  const std::vector<std::uint32_t>& matches = known->second;
  std::vector<bool> is_carried(to.members.size());
  bool is_whole = true;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (matches[i] == absent) continue;
    const Variable &before = from.members[i], &after = to.members[matches[i]];
    is_carried[matches[i]] = true;
    is_whole = carry(before.type, value + before.offset, after.type, place + after.offset, state) && is_whole;
  }
  for (std::size_t i = 0; state == Place::blank && i < is_carried.size(); ++i) {
    const Variable& member = to.members[i];
    if (!is_carried[i]) write_defaults(to, member.offset, member.offset + member.type.size(), place);
  }
  // Two structs with no field in common are not one struct edited.
  return is_whole && std::ranges::count(is_carried, true) != 0;
}

bool ValueMap::carry_list(const Compound& from, const std::byte* value, const Compound& to, std::byte* place) {
  if (peek(value) > from.items().type.lengths.front()) return false;
  const std::uint32_t length = std::min(peek(value), to.items().type.lengths.front());
  std::vector<std::byte> list(to.size);
  poke(list.data(), length);
  if (length != 0 && !carry(used_items(from, length), value + from.items().offset, used_items(to, length),
                            &list[to.items().offset], Place::blank))
    return false;
  std::ranges::copy(list, place);
  has_cut_a_list_ = has_cut_a_list_ || length < peek(value);
  return true;
}

bool ValueMap::carry_element(const ValueType& from, const std::byte* value, const ValueType& to, std::byte* place,
                             Place state) {
  if (from.kind == SBL_INT && to.kind == SBL_FLOAT) {
    poke(place, static_cast<float>(peek<std::int32_t>(value)));
  } else if (from.kind == SBL_FLOAT && to.kind == SBL_INT && is_whole_number(peek<float>(value))) {
    poke(place, static_cast<std::int32_t>(peek<float>(value)));
  } else if (from.kind == SBL_VEC && to.kind == SBL_VEC3) {
    poke(place, sbl_vec3{peek<sbl_vec>(value).x, peek<sbl_vec>(value).y, 0});
  } else if (from.kind != to.kind) {
    return false;
  } else if (to.kind == SBL_ENUM || to.kind == SBL_TEXT) {
    const std::vector<std::uint32_t>& numbers = numbers_for(from, to);
    if (peek(value) >= numbers.size() || numbers[peek(value)] == absent) return false;
    poke(place, numbers[peek(value)]);
  } else if (to.kind == SBL_BOOL) {
    poke(place, *value != std::byte{});
  } else if (to.kind == SBL_STRUCT) {
    return carry_struct(from_.compounds[from.definition], value, to_.compounds[to.definition], place, state);
  } else if (to.kind == SBL_LIST) {
    return carry_list(from_.compounds[from.definition], value, to_.compounds[to.definition], place);
  } else {
    std::memcpy(place, value, to.element_size());
  }
  return true;
}

const std::vector<std::uint32_t>& ValueMap::numbers_for(const ValueType& from, const ValueType& to) {
  const bool is_text = to.kind == SBL_TEXT;
  const auto [known, is_new] = numbers_.try_emplace({is_text ? absent : from.definition, to.definition});
  if (is_new) {
    known->second = is_text ? match_texts(from_texts_, to_texts_)
                            : match_names(names_of(from_.enums[from.definition]), names_of(to_.enums[to.definition]));
  }
  return known->second;
}

}  // namespace gfc::runtime::sbl
