#pragma once

#include <gfc/bytecode.h>

/// Checks the rules of gfc/bytecode.h, and fills in what is not stored. Each function names the first part of the file
/// that breaks a rule, or gives an empty text.
namespace gfc::runtime::bytecode {

/// All but the routines and the entry points.
std::string unsound_declaration_in(File& file);
/// Those, once the declarations are known to be sound.
std::string unsound_code_in(File& file);

}  // namespace gfc::runtime::bytecode
