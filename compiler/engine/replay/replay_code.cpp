#include "engine/replay/replay_code.h"

#include <gfc/detail/interface.h>

namespace gfc::engine {

ReplayCode::ReplayCode(const ir::Module& flat, runtime::bytecode::Host host, decltype(sbl_extern::call) answer)
    : file_(verified_bytecode(flat, ir::Effort::usual)) {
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
  load(flat, ir::Effort::usual, file_, std::move(host));
  for (const sbl_type& type : types()) kinds_.push_back(&type);
}

}  // namespace gfc::engine
