// The steps that call an extern whose arguments need no checks. They are apart from the other patterns because the
// game's exceptions pass through them.

#include "parts.h"

namespace gfc::runtime::bytecode {
namespace {

/// Does what `call_extern` does, but sooner.
[[gnu::always_inline]] inline bool call_plain_extern(const Step& step, const Base* bases, Machine& machine) {
  const ExternPlan& plan = *step.plan;
  if (machine.image.log != nullptr) return call_extern(step, bases, machine);
  sbl_argument* const arguments = machine.scratch.arguments.data();
  const std::uint32_t count = plan.argument_count;
  for (std::uint32_t i = 0; i < count; ++i) {
    std::byte* const place = address_of(bases, step.slots[i]);
    if ((plan.pointers >> i & 1U) == 0) {
      arguments[i].entity = sbl::peek(place);
      continue;
    }
    if (!is_aligned(place, alignof(sbl_monster))) return call_extern(step, bases, machine);
    arguments[i].pointer = place;
  }
  if (!machine.burn(plan.price)) return false;
  if (plan.output_size != 0) {
    void* const output = arguments[count - 1].pointer;
    plan.output_size == sizeof(sbl_vec) ? std::memset(output, 0, sizeof(sbl_vec))
                                        : std::memset(output, 0, plan.output_size);
  }
  sbl_argument result;
  std::memset(&result, 0, sizeof result);
  plan.callee.call(plan.callee.context, machine.host, machine.self, arguments, &result);
  if (plan.result_size == 0) return true;
  const auto* const answer = reinterpret_cast<const std::byte*>(&result);
  std::byte* const place = address_of(bases, step.slots[count]);
  plan.result_size == 1 ? sbl::poke(place, *answer != std::byte{}) : sbl::poke(place, sbl::peek(answer));
  return true;
}

}  // namespace

template <Part... rest>
void call_plain_then(const Step* step, Base* bases, std::int32_t slice, std::uint32_t /*word*/, float /*last_real*/,
                     float /*earlier_real*/) {
  if (!call_plain_extern(*step, bases, machine_of(bases))) return;
  if constexpr (sizeof...(rest) == 0) {
    go_on(step + 1, bases, slice);
  } else {
    run_parts<rest...>(step + 1, bases, slice, {}, {});
  }
}

template void call_plain_then<>(const Step*, Base*, std::int32_t, std::uint32_t, float, float);
template void call_plain_then<Part(Op::copy), Part(made::test)>(const Step*, Base*, std::int32_t, std::uint32_t, float,
                                                                float);
template void call_plain_then<Part(Op::copy), Part(made::test), Part(Op::branch)>(const Step*, Base*, std::int32_t,
                                                                                  std::uint32_t, float, float);

}  // namespace gfc::runtime::bytecode
