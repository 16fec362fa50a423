#pragma once

#include "core/index.h"
#include "languages/sbl/typed/builtins.h"
#include "languages/sbl/typed/program.h"

/// What an editor says of SBL's declarations. They may have errors.
namespace gfc::sbl {

gfc::Symbol describe(const Program& program, const Symbol& value);
gfc::Symbol describe(const syntax::Function& function);
gfc::Symbol describe(const NamedType& type);
gfc::Symbol describe(const Builtin& function);
gfc::Symbol describe_member(const NamedType& type, std::uint32_t member);
gfc::Symbol describe_group(Span name);
/// A struct's parameters are its fields.
gfc::Symbol describe_parameter(const syntax::Function& owner, const syntax::Parameter& parameter);
gfc::Symbol describe_built_in_type(std::string_view name);
gfc::Symbol describe_vec_field(std::string_view name);

/// `within range: float = 16`.
std::string parameter_text(const syntax::Parameter& parameter);
/// `pace: float = 3.0`, for a variable or a constant.
std::string value_text(const Program& program, const Symbol& value);
/// ` -> int`, or nothing.
std::string result_text(const syntax::Function& function);

}  // namespace gfc::sbl
