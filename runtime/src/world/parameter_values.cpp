#include <algorithm>

#include <gfc/detail/type_calls.h>
#include <gfc/parameter_values.h>

namespace gfc::runtime::sbl {

const sbl_parameter* ParameterValues::find(std::string_view name) const {
  const auto found = std::ranges::find(parameters_, name, &sbl_parameter::name);
  return found == parameters_.end() ? nullptr : &*found;
}

std::byte* ParameterValues::give(const sbl_parameter& parameter) {
  std::vector<std::byte>& bytes = bytes_[index_of(parameter)];
  bytes.assign(parameter.type->size, {});
  values_[index_of(parameter)] = {parameter.type, bytes.data()};
  return bytes.data();
}

const sbl_parameter* ParameterValues::missing() const {
  const auto found = std::ranges::find_if(
      parameters_, [&](const sbl_parameter& each) { return each.default_value == nullptr && !is_given(each); });
  return found == parameters_.end() ? nullptr : &*found;
}

void ParameterValues::initialise(const sbl_type& type, void* monster, std::uint32_t id, std::uint32_t seed) const {
  parameters_.empty() ? call_init(type, monster, id, seed) : SBL_INIT_WITH(&type, monster, id, seed, values_.data());
}

}  // namespace gfc::runtime::sbl
