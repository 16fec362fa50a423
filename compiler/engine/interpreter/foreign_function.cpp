#include "engine/interpreter/foreign_function.h"

#include <cstring>
#include <ffi.h>
#include <stdexcept>
#include <utility>

#include <gfc/detail/interface.h>

namespace gfc::engine {

struct ForeignFunction::Signature {
  void* address = nullptr;
  /// They start with the host and the monster.
  std::vector<ffi_type*> parameters{&ffi_type_pointer, &ffi_type_pointer};
  ffi_type* result = &ffi_type_void;
  ffi_cif interface{};
};

namespace {

using Adapter = decltype(sbl_extern::call);
using Signature = ForeignFunction::Signature;

constexpr std::size_t leading_parameters = 2, most_direct_parameters = 3;

ffi_type* scalar_type(std::uint32_t kind) {
  switch (kind) {
    case SBL_BOOL: return &ffi_type_uint8;
    case SBL_FLOAT: return &ffi_type_float;
    case SBL_ENTITY: return &ffi_type_uint32;
    default: return &ffi_type_sint32;
  }
}

template <typename Value>
Value value_of(const sbl_argument& argument) {
  Value value{};
  std::memcpy(static_cast<void*>(&value), &argument, sizeof value);
  return value;
}

template <typename Result, typename... Parameters>
void call_directly(void* signature, void* host, sbl_monster* self, const sbl_argument* arguments,
                   sbl_argument* result) {
  const auto function =
      reinterpret_cast<Result (*)(void*, sbl_monster*, Parameters...)>(static_cast<Signature*>(signature)->address);
  const auto call = [&]<std::size_t... indices>(std::index_sequence<indices...> /*all*/) {
    return function(host, self, value_of<Parameters>(arguments[indices])...);
  };
  if constexpr (std::is_void_v<Result>) {
    call(std::index_sequence_for<Parameters...>());
  } else {
    const Result value = call(std::index_sequence_for<Parameters...>());
    std::memcpy(result, &value, sizeof value);
  }
}

void call_through_libffi(void* context, void* host, sbl_monster* self, const sbl_argument* arguments,
                         sbl_argument* result) {
  Signature& signature = *static_cast<Signature*>(context);
  // So that a usual call allocates nothing.
  std::array<void*, 16> few{};
  std::vector<void*> many(signature.parameters.size() > few.size() ? signature.parameters.size() : 0);
  void** const addresses = many.empty() ? few.data() : many.data();
  addresses[0] = static_cast<void*>(&host);
  addresses[1] = static_cast<void*>(&self);
  for (std::size_t i = leading_parameters; i < signature.parameters.size(); ++i)
    addresses[i] = const_cast<sbl_argument*>(arguments++);
  // libffi widens an integer result to a whole register.
  ffi_arg word = 0;
  const bool gives_real = signature.result == &ffi_type_float;
  ffi_call(&signature.interface, reinterpret_cast<void (*)()>(signature.address),
           gives_real ? static_cast<void*>(&result->real) : &word, addresses);
  if (signature.result == &ffi_type_uint8) {
    result->boolean = word != 0;
  } else if (!gives_real) {
    result->integer = static_cast<std::int32_t>(word);
  }
}

/// libffi takes many times as long as a call, so the commonest signatures are compiled in.
template <typename Result, typename... Known>
Adapter adapter_for(const std::vector<ffi_type*>& parameters) {
  if (parameters.size() == leading_parameters + sizeof...(Known)) return &call_directly<Result, Known...>;
  if constexpr (sizeof...(Known) < most_direct_parameters) {
    const ffi_type* next = parameters[leading_parameters + sizeof...(Known)];
    if (next == &ffi_type_pointer) return adapter_for<Result, Known..., void*>(parameters);
    if (next == &ffi_type_float) return adapter_for<Result, Known..., float>(parameters);
    if (next == &ffi_type_uint32) return adapter_for<Result, Known..., std::uint32_t>(parameters);
    if (next == &ffi_type_sint32) return adapter_for<Result, Known..., std::int32_t>(parameters);
  }
  return call_through_libffi;
}

}  // namespace

ForeignFunction::ForeignFunction(const runtime::bytecode::File& file, const runtime::bytecode::Extern& declared,
                                 void* address)
    : signature_(std::make_unique<Signature>(Signature{address})) {
  using Way = runtime::bytecode::Passing::Way;
  for (const auto& [way, size, type] : passings_of(file, declared)) {
    ffi_type* const scalar =
        scalar_type(type != runtime::bytecode::absent ? file.types[type].kind : std::uint32_t{SBL_INT});
    if (way >= Way::word_result) {
      signature_->result = scalar;
    } else {
      signature_->parameters.push_back(way >= Way::text ? &ffi_type_pointer : scalar);
    }
  }
  if (ffi_prep_cif(&signature_->interface, FFI_DEFAULT_ABI, static_cast<unsigned>(signature_->parameters.size()),
                   signature_->result, signature_->parameters.data()) != FFI_OK) {
    throw std::runtime_error("libffi cannot call " + declared.name);
  }
}

ForeignFunction::~ForeignFunction() = default;

sbl_extern ForeignFunction::entry() const {
  const std::vector<ffi_type*>& parameters = signature_->parameters;
  const ffi_type* result = signature_->result;
  return {.call = result == &ffi_type_void    ? adapter_for<void>(parameters)
                  : result == &ffi_type_float ? adapter_for<float>(parameters)
                  : result == &ffi_type_uint8 ? adapter_for<bool>(parameters)
                                              : adapter_for<std::int32_t>(parameters),
          .context = signature_.get()};
}

}  // namespace gfc::engine
