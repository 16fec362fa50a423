// Checks the declarations of externs and events.

#include <algorithm>

#include "languages/sbl/check/declarations.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

bool are_alike(const ir::Extern& first, const ir::Extern& second) {
  return first.is_action == second.is_action && first.result == second.result &&
         first.gives_value == second.gives_value &&
         std::ranges::equal(first.hooks, second.hooks, [](auto a, auto b) { return a.has_value() == b.has_value(); }) &&
         std::ranges::equal(first.parameters, second.parameters, {}, &ir::Local::type, &ir::Local::type);
}

std::string pattern_of(const Callable& callable) {
  const syntax::Function& function = *callable.declaration;
  std::vector<std::string> arguments;
  arguments.reserve(function.parameters.size());
  for (const syntax::Parameter& parameter : function.parameters)
    arguments.push_back(parameter.label.text().empty() ? "{}" : formatted("{} {{}}", parameter.label.text()));
  return callable.first_label().empty() ? formatted("{}({})", function.name.text(), joined(arguments, ", "))
                                        : formatted("{} {}", function.name.text(), joined(arguments, " "));
}

}  // namespace

/// One that is unlike an earlier one of its name is added too, and later found to clash with it.
ir::ExternId Externs::add(ir::Extern declared, const FileScope& file) {
  const auto id = static_cast<ir::ExternId>(tables_.externs.size());
  const auto [known, is_new] = functions_.emplace(declared.name, id);
  if (!is_new) {
    const ir::Extern& earlier = tables_.externs[known->second];
    if (earlier.span.file != declared.span.file && are_alike(earlier, declared)) return known->second;
  }
  declared.is_built_in = file.source->is_built_in;
  tables_.externs.push_back(std::move(declared));
  return id;
}

void Externs::add_value(Symbol& symbol) {
  const std::string name(symbol.name.text());
  const std::optional<Type> type = symbol.type = checker_.resolve(*symbol.declaration->type, symbol.site);
  if (!type) return;
  if (symbol.kind == Symbol::Kind::extern_value) {
    symbol.storage = add({.name = name, .span = symbol.name, .result = *type, .pattern = name}, *symbol.site.file);
    return;
  }
  auto known = variables_.find(symbol.name.text());
  if (known == variables_.end() || tables_.fields[known->second].type != *type) {
    tables_.extern_variables.push_back(tables_.add_field({name, *type, symbol.name}));
    known = variables_.insert_or_assign(symbol.name.text(), tables_.extern_variables.back()).first;
  }
  symbol.storage = known->second;
}

void Externs::add_function(Callable& callable) {
  if (callable.is_broken) return;
  const syntax::Function& function = *callable.declaration;
  ir::Extern declared{.name = std::string(function.name.text()),
                      .span = function.name,
                      .is_action = function.can_wait(),
                      .result = *callable.result,
                      .pattern = pattern_of(callable)};
  if (!callable.first_label().empty()) declared.name.append("_").append(callable.first_label());
  for (std::size_t i = 0; i < function.parameters.size(); ++i)
    declared.parameters.push_back({*callable.parameters[i].type, std::string(function.parameters[i].name.text())});
  declared.gives_value = declared.is_action && function.result;
  for (const ir::Hook hook : ir::all_hooks) {
    if ((hook == ir::Hook::cancel ? function.cancellable : function.suspendable).empty()) continue;
    declared.hooks[hook] = add({.name = formatted("{}_{}", declared.name, name_of(hook)),
                                .span = declared.span,
                                .parameters = {{tables_.types.call_record(), "call"}},
                                .is_hook = true},
                               *callable.site.file);
  }
  callable.host_id = add(std::move(declared), *callable.site.file);
}

void Externs::add_event(const syntax::Function& written, const FileScope& file) {
  Callable& event = checker_.add(Callable{&written, {&file}});
  resolve_signature(checker_, event);
  const auto [known, is_new] = checker_.program.events.emplace(written.name.text(), &event);
  if (!is_new) {
    const Callable& earlier = *known->second;
    if (earlier.site.file == &file || !has_same_parameters(earlier, event))
      checker_.report_duplicate(written.name, earlier.declared_at());
    if (earlier.host_id && written.says_extern()) tables_.events[*earlier.host_id].is_internal = false;
    return;
  }
  if (event.is_broken) return;
  ir::Event declared{std::string(written.name.text()), written.name};
  for (std::size_t i = 0; i < written.parameters.size() && declared.size <= limits::stack_bytes; ++i) {
    const Span name = written.parameters[i].name;
    const Type type = *event.parameters[i].type;
    declared.parameters.push_back({std::string(name.text()), type, name, declared.size});
    declared.size += (tables_.types[type].size + 3) / 4 * 4;
  }
  if (declared.size > limits::stack_bytes) {
    checker_.diagnostics.report(codes::stack_too_large, written.name,
                                "this event's arguments take more than the limit of {} KiB for locals",
                                limits::stack_bytes / limits::kibibyte);
    event.is_broken = true;
    return;
  }
  declared.is_internal = !written.says_extern();
  event.host_id = tables_.events.size();
  tables_.events.push_back(std::move(declared));
}

}  // namespace gfc::sbl
