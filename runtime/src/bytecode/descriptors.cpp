#include <bit>

#include <gfc/detail/descriptors.h>
#include <gfc/detail/values.h>

namespace gfc::runtime::bytecode {
namespace {

/// By Descriptors::Fault.
constexpr std::array<const char*, 2> fault_reasons{"its bytecode has run past the limit on work",
                                                   "its bytecode has broken a rule of the virtual machine"};

std::uint32_t count_of(const auto& all) { return static_cast<std::uint32_t>(all.size()); }

template <typename Owner, typename List>
std::size_t total_of(const std::vector<Owner>& owners, List Owner::* list) {
  std::size_t total = 0;
  for (const Owner& owner : owners) total += (owner.*list).size();
  return total;
}

}  // namespace

Descriptors::Descriptors(const File& file)
    : constants(file.constants_size),
      types(file.types.size()),
      events(file.events.size()),
      kinds(file.kinds.size()),
      file_(file),
      traps_(file.traps.size() + fault_reasons.size()),
      names_(total_of(file.types, &ValueType::names)),
      variables_(total_of(file.types, &ValueType::members) + total_of(file.events, &Event::parameters) +
                 total_of(file.kinds, &Kind::variables)),
      parameters_(total_of(file.kinds, &Kind::parameters)) {
  for (const auto [offset, bits, is_bool] : file.constants)
    is_bool ? sbl::poke(&constants[offset], bits != 0) : sbl::poke(&constants[offset], bits);
  for (std::size_t i = 0; i < types.size(); ++i) describe(file.types[i], types[i]);
  for (std::uint32_t i = 0; i < events.size(); ++i) {
    const Event& event = file.events[i];
    events[i] = {event.name.c_str(), add_variables(event.parameters), count_of(event.parameters), event.size, i};
  }
  for (std::size_t i = 0; i < file.traps.size(); ++i) {
    const Trap& trap = file.traps[i];
    traps_[i] = {file.phrases[trap.reason].c_str(), file.phrases[trap.file].c_str(), trap.line, trap.column};
  }
  for (std::size_t i = 0; i < fault_reasons.size(); ++i) traps_[file.traps.size() + i] = {fault_reasons[i], "", 0, 0};
  for (std::size_t i = 0; i < kinds.size(); ++i) describe(file.kinds[i], kinds[i]);
}

Descriptors::~Descriptors() = default;

const sbl_variable* Descriptors::add_variables(const std::vector<Variable>& variables) {
  const sbl_variable* first = variables_.data() + variables_used_;
  for (const Variable& each : variables)
    variables_[variables_used_++] = {each.name.c_str(), &types[each.type], each.offset};
  return first;
}

void Descriptors::describe(const ValueType& type, sbl_value_type& described) {
  const bool has_elements = type.kind == SBL_ARRAY || type.kind == SBL_LIST;
  described = {.kind = type.kind,
               .size = type.size,
               .count = has_elements ? type.length : count_of(type.names) + count_of(type.members),
               .element = has_elements ? &types[type.element] : nullptr,
               .names = type.names.empty() ? nullptr : &names_[names_used_],
               .name = type.kind == SBL_STRUCT ? type.name.c_str() : nullptr,
               .fields = type.kind == SBL_STRUCT ? add_variables(type.members) : nullptr,
               .defaults = constant_at(type.defaults)};
  for (const std::string& name : type.names) names_[names_used_++] = name.c_str();
}

void Descriptors::describe(const Kind& kind, sbl_type& described) {
  described = {.version = SBL_TYPE_VERSION,
               .size = kind.size,
               .name = kind.name.c_str(),
               .states = &types[kind.states],
               .texts = &types[file_.text_type],
               .variables = add_variables(kind.variables),
               .traps = traps_.data(),
               .variable_count = count_of(kind.variables),
               .trap_count = count_of(traps_),
               .layout_hash = std::endian::native == std::endian::big ? ~kind.layout_hash : kind.layout_hash,
               .events = events.data(),
               .event_count = count_of(events),
               .schema_size = count_of(kind.schema),
               .schema = kind.schema.empty() ? nullptr : kind.schema.data(),
               .parameters = parameters_.data() + parameters_used_,
               .keys = kind.keys.data(),
               .parameter_count = count_of(kind.parameters),
               .kind_count = count_of(kind.keys) - count_of(kind.variables)};
  for (const auto& [variable, given_offset, default_value, comment] : kind.parameters) {
    parameters_[parameters_used_++] = {variable.name.c_str(), &types[variable.type], constant_at(default_value),
                                       comment.c_str(),       variable.offset,       given_offset};
  }
}

}  // namespace gfc::runtime::bytecode
