#include "backends/interpreter/foreign_function.h"

#include <cstring>
#include <ffi.h>
#include <stdexcept>
#include <utility>

namespace gfc::ir {
namespace {

ffi_type* scalar_type(const TypeInfo& type) {
  switch (type.kind) {
    case SBL_BOOL: return &ffi_type_uint8;
    case SBL_FLOAT: return &ffi_type_float;
    case SBL_ENTITY: return &ffi_type_uint32;
    default: return type.size == 0 ? &ffi_type_void : &ffi_type_sint32;
  }
}

using DirectCall = std::uint32_t (*)(void* address, void** arguments);

/// Beyond the host and the monster.
constexpr std::size_t most_direct_parameters = 3;

template <typename Value>
Value value_of(const void* argument) {
  Value value{};
  std::memcpy(static_cast<void*>(&value), argument, sizeof value);
  return value;
}

template <typename Result, typename... Parameters, std::size_t... indices>
Result call_as(void* address, void** arguments, std::index_sequence<indices...> /*all*/) {
  return reinterpret_cast<Result (*)(Parameters...)>(address)(value_of<Parameters>(arguments[indices])...);
}

template <typename Result, typename... Parameters>
std::uint32_t call_directly(void* address, void** arguments) {
  const auto call = [&] {
    return call_as<Result, Parameters...>(address, arguments, std::index_sequence_for<Parameters...>());
  };
  if constexpr (std::is_void_v<Result>) {
    call();
    return 0;
  } else if constexpr (std::is_same_v<Result, float>) {
    return std::bit_cast<std::uint32_t>(call());
  } else {
    return call();
  }
}

/// libffi takes many times as long as a call, so the commonest signatures are compiled in. Null for any other.
template <typename Result, typename... Known>
DirectCall find_direct_call(const std::vector<ffi_type*>& parameters) {
  if (parameters.size() == sizeof...(Known)) return &call_directly<Result, Known...>;
  if constexpr (sizeof...(Known) < 2 + most_direct_parameters) {
    const ffi_type* next = parameters[sizeof...(Known)];
    if (next == &ffi_type_pointer) return find_direct_call<Result, Known..., void*>(parameters);
    if (next == &ffi_type_float) return find_direct_call<Result, Known..., float>(parameters);
    if (next == &ffi_type_uint32) return find_direct_call<Result, Known..., std::uint32_t>(parameters);
    if (next == &ffi_type_sint32) return find_direct_call<Result, Known..., std::int32_t>(parameters);
  }
  return nullptr;
}

DirectCall direct_call_for(const ffi_type* result, const std::vector<ffi_type*>& parameters) {
  if (result == &ffi_type_void) return find_direct_call<void, void*, void*>(parameters);
  if (result == &ffi_type_float) return find_direct_call<float, void*, void*>(parameters);
  if (result == &ffi_type_uint8) return find_direct_call<bool, void*, void*>(parameters);
  return find_direct_call<std::int32_t, void*, void*>(parameters);
}

}  // namespace

struct ForeignFunction::Signature {
  ffi_cif interface{};
  std::vector<ffi_type*> parameters;
  DirectCall direct_call = nullptr;
};

ForeignFunction::ForeignFunction(const Types& types, const Extern& declared, void* address)
    : signature_(std::make_unique<Signature>()), address_(address) {
  std::vector<ffi_type*>& parameters = signature_->parameters;
  parameters.assign(declared.is_action ? 3 : 2, &ffi_type_pointer);
  for (const Local& parameter : declared.parameters) {
    const bool is_pointer = types.is_aggregate(parameter.type) || parameter.type == Type::text;
    parameters.push_back(is_pointer ? &ffi_type_pointer : scalar_type(types[parameter.type]));
  }
  if (declared.gives_value) parameters.push_back(&ffi_type_pointer);
  Type result = declared.is_action ? Type::integer : declared.result;
  if (types.is_aggregate(result)) {
    parameters.push_back(&ffi_type_pointer);
    result = Type::none;
  }
  if (ffi_prep_cif(&signature_->interface, FFI_DEFAULT_ABI, static_cast<unsigned>(parameters.size()),
                   scalar_type(types[result]), parameters.data()) != FFI_OK) {
    throw std::runtime_error("libffi cannot call " + declared.name);
  }
  signature_->direct_call = direct_call_for(signature_->interface.rtype, parameters);
}

ForeignFunction::ForeignFunction(ForeignFunction&& other) noexcept = default;
ForeignFunction::~ForeignFunction() = default;

std::uint32_t ForeignFunction::call(void** arguments) const {
  if (signature_->direct_call != nullptr) return signature_->direct_call(address_, arguments);
  // libffi widens an integer result to a whole register.
  ffi_arg word = 0;
  float real = 0;
  const bool gives_real = signature_->interface.rtype == &ffi_type_float;
  ffi_call(&signature_->interface, reinterpret_cast<void (*)()>(address_),
           gives_real ? static_cast<void*>(&real) : &word, arguments);
  return gives_real ? std::bit_cast<std::uint32_t>(real) : static_cast<std::uint32_t>(word);
}

}  // namespace gfc::ir
