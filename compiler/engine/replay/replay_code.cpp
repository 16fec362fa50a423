#include "engine/replay/replay_code.h"

#include <algorithm>

#include <gfc/detail/interface.h>

#include "backends/bytecode/bytecode.h"
#include "engine/interpreter/interpreter.h"

namespace gfc::engine {

ReplayCode::ReplayCode(const ir::Module& flat, runtime::bytecode::Host host, decltype(sbl_extern::call) answer)
    : file_(ir::read_back(ir::encode_bytecode(ir::compile_to_bytecode(flat)))) {
  using Way = runtime::bytecode::Passing::Way;
  for (const runtime::bytecode::Extern& declared : file_.externs) {
    Extern& added = externs_.emplace_back(Extern{declared.name});
    const std::vector<runtime::bytecode::Passing> passings = passings_of(file_, declared);
    for (std::size_t i = 0; i < passings.size(); ++i) {
      if (passings[i].way == Way::output) added = {declared.name, &descriptors_.types[passings[i].type], i};
      added.gives_bool = passings[i].way == Way::bool_result;
    }
    host.externs.push_back({.call = answer, .context = &added});
  }
  host.fuel = fuel_for(flat);
  code_.emplace(file_, std::move(host), large_entry_pool());
  for (const sbl_type& type : code_->types()) types_.push_back(&type);
}

const sbl_type& ReplayCode::type_of(const ir::Monster& monster) {
  return **std::ranges::find(types_, monster.name, &sbl_type::name);
}

}  // namespace gfc::engine
