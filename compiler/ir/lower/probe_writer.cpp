#include "ir/lower/probe_writer.h"

#include <algorithm>

#include "ir/lower/lifetimes.h"

namespace gfc::ir {
namespace {

/// An initialiser can call only built-in functions, which have no source.
bool is_probed(const Module& source, FunctionId id) {
  return source.probing != Probing::none && source.functions[id].span.file != nullptr &&
         std::ranges::count(source.monsters, id, &Monster::initialise) == 0;
}

/// Probes take most of a debugger's time, so it gets none that only coverage needs.
bool wants_probe(const Module& source, FunctionId id, const Mark& mark) {
  if (source.probing == Probing::marks || mark.is_step()) return true;
  const auto has_it_as_a_body = [&](const Monster& each) {
    return std::ranges::count(each.states, id, &State::body) != 0;
  };
  return mark.kind == Mark::Kind::entry && std::ranges::any_of(source.monsters, has_it_as_a_body);
}

}  // namespace

ProbeWriter::ProbeWriter(const Module& source, FunctionId id, Builder& out, std::function<Operand(LocalId)> flat_local)
    : source_(source),
      id_(id),
      function_(source.functions[id]),
      is_probed_(is_probed(source, id)),
      out_(out),
      flat_local_(std::move(flat_local)) {
  if (!is_probed_) return;
  for_each_mark(function_, [&](std::uint32_t mark, InstructionId at) { first_marks_.try_emplace(at, mark); });
  if (source.probing < Probing::everything) return;
  for_each_instruction(function_, [&](const Instruction& each) {
    // Drawing a random number stores its seed, which is no variable of the source.
    if (each.op == Op::store && each.place.root.kind == Operand::Kind::field && each.place.root.bits != builtin::random)
      last_stores_[{each.span.begin, each.place.root.bits}] = &each;
  });
  for (std::uint32_t i = 0; i < function_.named_locals.size(); ++i) {
    if (const Operand value = function_.named_locals[i].value; value.is_local()) names_.emplace(value.bits, i);
  }
}

void ProbeWriter::write_before(InstructionId at) {
  if (!is_probed_) return;
  const Instruction& instruction = function_[at];
  for (LocalId id = 0; at == InstructionId() && id < function_.parameter_count; ++id)
    write_local(at, {{Operand::Kind::local, function_.locals[id].type, id}});
  for (std::uint32_t i = 0; i < instruction.marks; ++i) {
    const std::uint32_t mark = first_marks_.at(at) + i;
    if (wants_probe(source_, id_, function_.marks[mark])) out_.probe({Probe::Kind::mark, id_, at, mark});
  }
  const bool is_failure = instruction.op == Op::note && source_.notes[instruction.target].kind == Note::Kind::failure;
  const bool calls_host = instruction.op == Op::call_extern || instruction.op == Op::print ||
                          instruction.op == Op::send || instruction.op == Op::spawn;
  if (is_failure || (calls_host && !is_polled(source_, instruction))) write_host_call(at);
}

void ProbeWriter::write_host_call(InstructionId at) {
  if (is_probed_) out_.probe({Probe::Kind::host_call, id_, at});
}

void ProbeWriter::write_after(InstructionId at) {
  if (!is_probed_) return;
  const Instruction& instruction = function_[at];
  const Place written = instruction.op == Op::store ? instruction.place : Place{instruction.result};
  if (written.root.is_local()) write_local(at, written);
  const auto last = last_stores_.find({instruction.span.begin, written.root.bits});
  if (last != last_stores_.end() && last->second == &instruction) out_.probe({Probe::Kind::field_written, id_, at});
}

void ProbeWriter::write_call(InstructionId at) {
  const Instruction& instruction = function_[at];
  if (instruction.op == Op::call && !function_.marks.empty() &&
      source_.functions[instruction.target].span.file != nullptr)
    out_.probe({Probe::Kind::call, id_, at});
}

void ProbeWriter::write_trap(InstructionId at) {
  if (is_probed_) out_.probe({Probe::Kind::trapped, id_, at});
}

void ProbeWriter::write_local(InstructionId at, const Place& written) {
  const auto name = names_.find(written.root.bits);
  if (name == names_.end()) return;
  std::vector<Operand> values{flat_local_(written.root.bits)};
  for (const Operand index : written.path) values.push_back(index.is_local() ? flat_local_(index.bits) : index);
  out_.probe({Probe::Kind::local_written, id_, at, name->second}, std::move(values));
}

}  // namespace gfc::ir
