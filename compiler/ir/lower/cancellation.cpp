#include "ir/lower/cancellation.h"

#include "ir/lower/outcome.h"

namespace gfc::ir {

bool can_be_cancelled(const Module& source, const Cancellers& cancellers, const Instruction& instruction) {
  return (instruction.op == Op::call && cancellers[instruction.target]) ||
         (instruction.op == Op::call_extern && source.externs[instruction.target].cancel);
}

Cancellers reserve_cancellers(const Module& source, const CallGraph& graph, Module& flat) {
  Cancellers cancellers(source.functions.size());
  for (const FunctionId id : graph.callees_first) {
    for_each_instruction(source.functions[id], [&](const Instruction& instruction) {
      if (!cancellers[id] && can_be_cancelled(source, cancellers, instruction)) cancellers[id] = flat.add_function({});
    });
  }
  return cancellers;
}

Function write_canceller(Module& flat, std::string name, Span span, const std::vector<DroppedStrand>& strands) {
  Builder out(flat, std::move(name), span, Type::integer);
  for (const auto& [resume_offset, drops] : strands) {
    if (drops.empty()) continue;
    std::vector<std::pair<Operand, Builder::Label>> cases;
    cases.reserve(drops.size());
    for (const Drop& drop : drops) cases.emplace_back(drop.point, out.label());
    const Operand resume = out.local({Type::integer, "resume", Local::Storage::frame, resume_offset});
    const Builder::Label after = out.label();
    out.switch_on(resume, cases, after);
    for (std::size_t i = 0; i < drops.size(); ++i) {
      const Drop& drop = drops[i];
      out.begin(cases[i].second);
      out.at(drop.span);
      out.emit({Op::zero, resume});
      if (drop.op == Op::call) {
        call_canceller(out, drop.target, drop.offset);
      } else {
        out.call(Op::call_extern, drop.target, {call_record(out, drop.offset)}, Type::none);
      }
      out.jump(after);
    }
    out.begin(after);
  }
  out.emit({Op::return_, {}, {Operand::integer(outcome::finished)}});
  return out.finish();
}

void call_canceller(Builder& out, FunctionId canceller, std::uint32_t frame_offset, std::vector<Operand> arguments) {
  out.emit({.op = Op::call,
            .result = out.local({Type::integer}),
            .operands = std::move(arguments),
            .target = canceller,
            .frame_offset = frame_offset});
}

Operand call_record(Builder& out, std::uint32_t offset) {
  return out.local({out.module().types.call_record(), "call", Local::Storage::frame, offset});
}

}  // namespace gfc::ir
