// The runtime and the game trust a descriptor as they would one that the C compiler made, so each must be exactly
// right.

#include <algorithm>
#include <map>

#include "verifier.h"

namespace gfc::runtime::bytecode {
namespace {

constexpr std::uint32_t word = sizeof(std::uint32_t);
/// Walking a value recurses through its parts.
constexpr std::uint32_t deepest_type = 1024;
/// A type can hold another twice, so a short file could describe more than there is memory to spell out.
constexpr std::uint64_t longest_spelling = 1U << 28U;
/// What each name in it takes beside its own bytes.
constexpr std::uint64_t bytes_for_a_name = 128;

/// The punctuation is that of signatures, which a name must not be able to forge.
bool is_name(std::string_view name) {
  return !name.empty() && name.find_first_of(",:;(){}[]") == std::string_view::npos &&
         std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
}

std::uint64_t aligned(std::uint64_t offset, std::uint32_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

/// 1 for each that has an instruction for the host other than a note, or calls one that does. The code may be unsound.
std::vector<std::uint32_t> routines_that_call_game(const File& file) {
  std::vector<std::uint32_t> calls_game(file.routines.size());
  for (std::size_t i = 0; i < calls_game.size(); ++i) {
    for (const auto& [op, slots, numbers] : file.routines[i].code) {
      if (is_for_host(op) && op != Op::note) calls_game[i] = 1;
      if (op == Op::call && !numbers.empty() && numbers[0] < i) calls_game[i] |= calls_game[numbers[0]];
    }
  }
  return calls_game;
}

class DeclarationChecker {
 public:
  explicit DeclarationChecker(File& file) : file_(file) {}

  std::string unsound_part() {
    if (file_.tick_rate == 0) return "its tick rate";
    if (!has_sound_constants()) return "its constants";
    for (ValueType& type : file_.types) {
      if (!add_type(type)) return "its types";
    }
    if (!is_of_kind(file_.text_type, SBL_TEXT)) return "its texts";
    if (!has_sound_externs()) return "its externs";
    if (!has_sound_events()) return "its events";
    if (!are_sound(file_.extern_variables, sizeof(sbl::Header), largest_region)) return "its extern vars";
    for (const Variable& variable : file_.extern_variables) spelled_ += traits_[variable.type].spelling;
    if (spelled_ > longest_spelling) return "its types";
    for (const Trap& trap : file_.traps) {
      if (std::max(trap.reason, trap.file) >= file_.phrases.size()) return "its traps";
    }
    for (const Member& member : file_.members) {
      if (!has_one_size(member.key, member.size)) return "its members";
    }
    for (const Kind& kind : file_.kinds) {
      if (!is_name(kind.name)) return "the name of a monster";
      if (!is_sound_kind(kind)) return "the layout of `" + kind.name + '`';
    }
    return "";
  }

 private:
  /// By name.
  using Sizes = std::map<std::string, std::size_t>;

  struct Traits {
    std::uint32_t depth = 0;
    /// About the bytes that it takes to write the type out, with all that it holds.
    std::uint64_t spelling = 1;
  };

  /// While the types are being checked, only the earlier ones count.
  bool is_type(std::uint32_t index) const { return index < traits_.size(); }
  bool is_of_kind(std::uint32_t index, sbl_kind kind) const {
    return is_type(index) && file_.types[index].kind == kind;
  }

  bool has_sound_constants() const {
    return file_.constants_size <= largest_region && std::ranges::all_of(file_.constants, [&](const auto& scalar) {
             return std::uint64_t{scalar.offset} + (scalar.is_bool ? 1 : word) <= file_.constants_size;
           });
  }

  bool is_constant_or_absent(std::uint32_t offset, std::uint32_t size) const {
    return offset == absent || (offset % word == 0 && std::uint64_t{offset} + size <= file_.constants_size);
  }

  /// Counts `copies` values of an earlier type among the parts of `whole`, and gives their size.
  std::uint64_t add_parts(ValueType& whole, Traits& traits, std::uint32_t index, std::uint32_t copies) const {
    const ValueType& part = file_.types[index];
    whole.part_count += part.part_count * copies;
    whole.has_range = whole.has_range || part.has_range;
    traits.depth = std::max(traits.depth, traits_[index].depth + 1);
    traits.spelling += traits_[index].spelling;
    return std::uint64_t{part.size} * copies;
  }

  /// Gives the size that the type must have, or 0 if it is unsound.
  std::uint64_t lay_out(ValueType& type, Traits& traits) const {
    if (type.kind == SBL_ARRAY || type.kind == SBL_LIST) {
      if (!is_type(type.element)) return 0;
      const std::uint64_t elements = add_parts(type, traits, type.element, type.length);
      if (type.kind == SBL_LIST) return aligned(word + elements, word);
      type.alignment = file_.types[type.element].alignment;
      return elements;
    }
    if (type.kind != SBL_STRUCT) {
      constexpr std::array<std::uint8_t, SBL_LIST> sizes{0,    1,    word, word, sizeof(sbl_vec),
                                                         word, word, word, 0,    sizeof(sbl_vec3)};
      return type.kind < sizes.size() ? sizes[type.kind] : 0;
    }
    std::uint64_t end = 0;
    for (const Variable& member : type.members) {
      if (!is_name(member.name) || !is_type(member.type)) return 0;
      if (member.offset != aligned(end, file_.types[member.type].alignment)) return 0;
      end = member.offset + add_parts(type, traits, member.type, 1);
      traits.spelling += bytes_for_a_name + member.name.size();
    }
    return aligned(end, word);
  }

  bool add_type(ValueType& type) {
    const bool is_enum = type.kind == SBL_ENUM, is_text = type.kind == SBL_TEXT, is_struct = type.kind == SBL_STRUCT;
    if ((is_enum || is_text) == type.names.empty() || is_struct == type.members.empty()) return false;
    if (is_text && traits_.size() != file_.text_type) return false;
    if ((is_enum || is_struct) && !is_name(type.name)) return false;
    if (is_enum && !std::ranges::all_of(type.names, is_name)) return false;
    type.alignment = type.kind == SBL_BOOL ? 1 : word;
    type.has_range = is_enum || is_text || type.kind == SBL_LIST;
    Traits traits{0, bytes_for_a_name + type.name.size()};
    const std::uint64_t size = lay_out(type, traits);
    for (std::size_t i = 0; is_enum && i < type.names.size(); ++i)
      traits.spelling += bytes_for_a_name + type.names[i].size();
    traits.spelling = std::min(traits.spelling, longest_spelling + 1);
    traits_.push_back(traits);
    return size != 0 && size == type.size && size <= largest_region && traits.depth <= deepest_type &&
           is_constant_or_absent(type.defaults, type.size);
  }

  bool is_sound(const Variable& variable, std::uint64_t start, std::uint32_t end) const {
    if (!is_name(variable.name) || !is_type(variable.type)) return false;
    const ValueType& type = file_.types[variable.type];
    return variable.offset >= start && variable.offset % type.alignment == 0 &&
           std::uint64_t{variable.offset} + type.size <= end;
  }

  bool are_sound(const std::vector<Variable>& variables, std::uint64_t start, std::uint32_t end) const {
    for (const Variable& variable : variables) {
      if (!is_sound(variable, start, end)) return false;
      start = variable.offset + file_.types[variable.type].size;
    }
    return true;
  }

  bool has_sound_externs() {
    const auto is_spelled = [&](std::uint32_t type) {
      if (is_type(type)) spelled_ += traits_[type].spelling;
      return is_type(type);
    };
    return std::ranges::all_of(file_.externs, [&](const Extern& each) {
      const bool can_lack_result = each.form == Extern::Form::function || each.form == Extern::Form::hook;
      return is_name(each.name) && std::ranges::all_of(each.parameters, is_spelled) &&
             (is_spelled(each.result) || (each.result == absent && can_lack_result));
    });
  }

  bool has_sound_events() {
    for (const Event& event : file_.events) {
      if (!is_name(event.name) || event.size > largest_region || !are_sound(event.parameters, 0, event.size))
        return false;
      for (const Variable& parameter : event.parameters) spelled_ += traits_[parameter.type].spelling;
    }
    return true;
  }

  bool has_one_size(std::uint32_t key, std::uint32_t size) { return sizes_.emplace(key, size).first->second == size; }

  bool is_sound_kind(const Kind& kind) {
    const auto is_same = [](const Variable& a, const Variable& b) {
      return a.name == b.name && a.type == b.type && a.offset == b.offset;
    };
    const std::size_t count = kind.variables.size();
    if (kind.size > largest_region || kind.size % word != 0 || kind.frame > kind.size ||
        kind.frame < sizeof(sbl::Header) || !is_of_kind(kind.states, SBL_ENUM) || kind.keys.size() <= count ||
        !are_sound(kind.variables, sizeof(sbl::Header), kind.size) || count < file_.extern_variables.size() ||
        !std::equal(file_.extern_variables.begin(), file_.extern_variables.end(), kind.variables.begin(), is_same))
      return false;
    for (std::size_t i = 0; i < count; ++i) {
      if (!has_one_size(kind.keys[kind.keys.size() - count + i], file_.types[kind.variables[i].type].size))
        return false;
    }
    Sizes parameters;
    std::uint64_t start = sizeof(sbl::Header);
    for (const Parameter& parameter : kind.parameters) {
      if (!is_sound(parameter.variable, start, kind.size) || parameter.given_offset >= kind.size ||
          parameter.given_offset < sizeof(sbl::Header) ||
          !is_constant_or_absent(parameter.default_value, file_.types[parameter.variable.type].size))
        return false;
      const std::uint32_t size = file_.types[parameter.variable.type].size;
      if (!parameters.emplace(parameter.variable.name, size).second) return false;
      start = parameter.variable.offset + size;
    }
    return kind.schema.empty() || agrees_with_schema(kind, parameters);
  }

  /// A load sizes its buffers by one, and fills them by the other.
  bool agrees_with_schema(const Kind& kind, const Sizes& parameters) const {
    const std::optional<sbl::Schema> schema = sbl::decode_schema(as_bytes(kind.schema));
    if (!schema || schema->name.current != kind.name || schema->size != kind.size ||
        schema->states.size() != file_.types[kind.states].names.size())
      return false;
    // A world runs such monsters out of order, and without its host.
    if (!schema->calls_host && kind.entries.size() > SBL_ENTRY_TICK && can_call_game(kind.entries[SBL_ENTRY_TICK]))
      return false;
    return std::ranges::all_of(schema->variables, [&](const sbl::Variable& variable) {
      const auto parameter = parameters.find(variable.name.current);
      return parameter == parameters.end() || parameter->second == variable.type.size();
    });
  }

  bool can_call_game(std::uint32_t routine) const { return routine < calls_game_.size() && calls_game_[routine] != 0; }

  File& file_;
  /// By routine.
  std::vector<std::uint32_t> calls_game_ = routines_that_call_game(file_);
  /// By type.
  std::vector<Traits> traits_;
  /// The spelling of all the types that a signature or a saved event may have.
  std::uint64_t spelled_ = 0;
  /// By key.
  std::map<std::uint32_t, std::uint32_t> sizes_{{0, static_cast<std::uint32_t>(sizeof(sbl::Header))}};
};

}  // namespace

std::string unsound_declaration_in(File& file) { return DeclarationChecker(file).unsound_part(); }

}  // namespace gfc::runtime::bytecode
