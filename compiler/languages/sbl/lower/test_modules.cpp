// Makes the module that runs a test, or several, from that of the whole program.

#include "languages/sbl/lower/test_modules.h"

#include "ir/builder.h"
#include "ir/call_graph.h"

namespace gfc::sbl {
namespace {

/// What takes the place of each extern in a test that has no stand-in of its own for it.
ir::StandIns usual_stand_ins(const ir::Module& whole, const Test& test) {
  ir::StandIns usual = *test.shared_stand_ins;
  for (ir::ExternId id = 0; id < whole.externs.size(); ++id) {
    if (!whole.externs[id].is_built_in) usual.try_emplace(id);
  }
  return usual;
}

ir::Module select_with_spawned(const ir::Module& whole, std::vector<std::size_t> tests, const ir::StandIns& stand_ins) {
  return ir::select(whole, ir::with_spawned(whole, std::move(tests), stand_ins), stand_ins);
}

/// By the index of a test, its stand-in for one extern.
using OwnStandIns = std::map<std::uint32_t, std::optional<ir::FunctionId>>;

/// Replaces an extern by a function that chooses among the tests' stand-ins. Each case calls a copy of the extern, so
/// that `ir::select` replaces it by the rules that it has for any other call.
void add_dispatcher(ir::Module& module, ir::ExternId replaced, const OwnStandIns& own, ir::ExternId running_test,
                    ir::StandIns& stand_ins) {
  const ir::Extern declared = module.externs[replaced];
  ir::Builder out(module, declared.name + ".stand_ins", declared.span, declared.result);
  out.at(declared.span);
  std::vector<ir::Operand> arguments;
  arguments.reserve(declared.parameters.size());
  for (const ir::Local& parameter : declared.parameters) arguments.push_back(out.parameter(parameter));
  const auto write_case = [&](ir::Builder::Label label) {
    const auto copy = static_cast<ir::ExternId>(module.externs.size());
    module.externs.push_back(declared);
    out.begin(label);
    const ir::Operand result = out.call(ir::Op::call_extern, copy, arguments, declared.result);
    out.emit({ir::Op::return_, {}, result.is_local() ? std::vector{result} : std::vector<ir::Operand>()});
    return copy;
  };

  std::vector<std::pair<ir::Operand, ir::Builder::Label>> cases;
  for (const auto& [test, function] : own) cases.emplace_back(ir::Operand::integer(test), out.label());
  const ir::Builder::Label otherwise = out.label();
  out.switch_on(out.call(ir::Op::call_extern, running_test, {}, ir::Type::integer), cases, otherwise);
  for (const auto& [test, label] : cases) stand_ins[write_case(label)] = own.at(test.bits);
  const ir::ExternId usual = write_case(otherwise);
  if (stand_ins.contains(replaced)) stand_ins[usual] = stand_ins.at(replaced);
  ir::Function dispatcher = out.finish();
  // It may wait, but has no statements in the source.
  dispatcher.outline = [] { return ir::Outline{.nodes = {runtime::sbl::Node()}}; };
  stand_ins[replaced] = module.add_function(std::move(dispatcher));
}

}  // namespace

ir::Module Test::select_from(const ir::Module& whole) const {
  ir::StandIns all = stand_ins;
  all.merge(usual_stand_ins(whole, *this));
  return select_with_spawned(whole, {monster}, all);
}

std::optional<ir::Module> select_together(ir::Module whole, std::span<const Test* const> tests) {
  ir::StandIns stand_ins = usual_stand_ins(whole, *tests.front());
  std::vector<std::size_t> monsters;
  std::map<ir::ExternId, OwnStandIns> own;
  for (const Test* test : tests) {
    for (const auto& [replaced, function] : test->stand_ins)
      own[replaced][static_cast<std::uint32_t>(monsters.size())] = function;
    monsters.push_back(test->monster);
  }
  const auto running_test = static_cast<ir::ExternId>(whole.externs.size());
  whole.externs.push_back({.name = std::string(running_test_extern), .result = ir::Type::integer, .is_built_in = true});
  for (const auto& [replaced, functions] : own) add_dispatcher(whole, replaced, functions, running_test, stand_ins);
  ir::Module selected = select_with_spawned(whole, std::move(monsters), stand_ins);
  if (!ir::CallGraph(selected).cycles.empty()) return std::nullopt;
  return selected;
}

}  // namespace gfc::sbl
