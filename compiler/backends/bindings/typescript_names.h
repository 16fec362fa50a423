#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ir/module.h"

/// What a module's parts are called in TypeScript. A name that cannot be used gets as many underscores at its end as it
/// needs to be free.
namespace gfc::ir {

/// By their names in SBL, those of the monsters, enums and structs that the source declares.
std::map<std::string, std::string> typescript_type_names(const Module& flat);
/// Those of an extern's parameters, which come after `self` and `call`.
std::vector<std::string> typescript_parameter_names(const Extern& declared);
/// Any name can be a property's, but one with a dot needs quotes.
std::string typescript_property_name(std::string_view name);

}  // namespace gfc::ir
