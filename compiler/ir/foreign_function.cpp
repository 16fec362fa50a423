#include "ir/foreign_function.h"

#include <ffi.h>
#include <stdexcept>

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

}  // namespace

struct ForeignFunction::Signature {
  ffi_cif interface{};
  std::vector<ffi_type*> parameters;
};

ForeignFunction::ForeignFunction(const Types& types, const Extern& declared, void* address)
    : signature_(std::make_unique<Signature>()), address_(address) {
  std::vector<ffi_type*>& parameters = signature_->parameters;
  parameters.assign(declared.is_action ? 3 : 2, &ffi_type_pointer);
  for (const Local& parameter : declared.parameters) {
    const bool is_pointer = types.is_aggregate(parameter.type) || parameter.type == Type::text;
    parameters.push_back(is_pointer ? &ffi_type_pointer : scalar_type(types[parameter.type]));
  }
  Type result = declared.is_action ? Type::integer : declared.result;
  if (types.is_aggregate(result)) {
    parameters.push_back(&ffi_type_pointer);
    result = Type::none;
  }
  if (ffi_prep_cif(&signature_->interface, FFI_DEFAULT_ABI, static_cast<unsigned>(parameters.size()),
                   scalar_type(types[result]), parameters.data()) != FFI_OK) {
    throw std::runtime_error("libffi cannot call " + declared.name);
  }
}

ForeignFunction::ForeignFunction(ForeignFunction&& other) noexcept = default;
ForeignFunction::~ForeignFunction() = default;

std::uint32_t ForeignFunction::call(void** arguments) const {
  // libffi widens an integer result to a whole register.
  ffi_arg word = 0;
  float real = 0;
  const bool gives_real = signature_->interface.rtype == &ffi_type_float;
  ffi_call(&signature_->interface, reinterpret_cast<void (*)()>(address_),
           gives_real ? static_cast<void*>(&real) : &word, arguments);
  return gives_real ? std::bit_cast<std::uint32_t>(real) : static_cast<std::uint32_t>(word);
}

}  // namespace gfc::ir
