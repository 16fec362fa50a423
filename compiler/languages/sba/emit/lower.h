#pragma once

#include "ir/module.h"
#include "languages/sba/model.h"

namespace gfc::sbl {
class Compiled;
}

/// Each script becomes a monster that calls the macro-actions in its order. A module has those only once.
namespace gfc::sba {

/// `prefix`, an underscore, and then `name` with whatever C would refuse replaced.
std::string c_name(std::string_view prefix, std::string_view name);

struct NamedScript {
  const Script* script;
  /// Its monster's.
  std::string name;
};

/// A monster for each script, in order; and then, if it is given a name, one for a patient that has no script.
ir::Module lower(const std::vector<NamedScript>& scripts, const std::string& idler = {});
/// For the debugger. Where `lower` cuts a long script into several actions, this keeps all its lines in one function.
ir::Module lower_uncut(const std::vector<NamedScript>& scripts);

/// macro_actions.sbl, compiled once. Its only monster is the idler, whose functions come last.
const sbl::Compiled& macro_action_library();

}  // namespace gfc::sba
