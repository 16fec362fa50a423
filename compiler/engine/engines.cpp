#include "engine/engines.h"

#include <gfc/stage.h>

#include "backends/llvm/native.h"
#include "engine/tiered_code.h"
#include "ir/abi/c_names.h"
#include "ir/reach.h"
#include "languages/sbl/codes.h"

namespace gfc::engine {

std::unique_ptr<ir::Executable> load(const ir::Module& flat, const ir::Externs& externs, Engine engine) {
  if (engine == Engine::interpreter) return std::make_unique<Interpreter>(flat, externs);
  if (engine == Engine::tiered) {
    if (std::unique_ptr<TieredCode> code = TieredCode::try_load(flat, externs)) return code;
  }
  return codegen::jit_compile(flat, externs);
}

ir::Externs externs_from(std::span<const gfc_extern> functions) {
  ir::Externs externs;
  for (const gfc_extern& each : functions) externs[each.name] = address_of(each.function);
  return externs;
}

ir::Externs stage_externs() { return externs_from(runtime::sba::stage_externs()); }

std::vector<Diagnostic> undefined_externs(const ir::Module& flat, const ir::Externs& externs, std::string_view advice) {
  const auto is_defined = [&](std::string_view name) { return externs.contains(ir::extern_name(flat, name)); };
  const std::vector<ir::HostFunction> used = ir::host_functions(flat);
  std::vector<bool> has_been_blamed(flat.externs.size());
  for (const auto& [name, declared, use] : used) {
    if (declared == nullptr || is_defined(name)) continue;
    for (const std::optional<ir::ExternId> hook : declared->hooks) {
      if (hook) has_been_blamed[*hook] = true;
    }
  }
  Diagnostics diagnostics;
  for (const auto& [name, declared, use] : used) {
    if (is_defined(name) || (declared != nullptr && has_been_blamed[declared - flat.externs.data()])) continue;
    const Span span = declared != nullptr ? declared->span : use;
    Diagnostic& diagnostic =
        diagnostics.report(codes::sbl::undefined_extern, span, "nothing defines `{}` here; {} `{}`", span.text(),
                           advice, ir::extern_name(flat, name));
    if (declared != nullptr) diagnostic.relate(use, "it is used here");
  }
  return diagnostics.take();
}

}  // namespace gfc::engine
