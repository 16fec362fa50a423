#include "backends/interpreter/steps.h"

#include <utility>

#include "ir/evaluate.h"

namespace gfc::ir::steps {
namespace {

constexpr std::size_t pure_op_count = static_cast<std::size_t>(Op::copy) + 1;

const Step* go_to(const Step* next, const Bases& bases) { return next->run(next, bases); }

/// Two calls, so that the processor guesses the branch, which it does sooner than the target of a jump.
const Step* go_either_way(bool holds, const Step* step, const Bases& bases) {
  if (holds) return go_to(step->successors[0], bases);
  return go_to(step->successors[1], bases);
}

/// `type` is that of the last operand: bool, float, or int for any word.
template <Op op, Type type>
[[gnu::always_inline]] inline std::uint32_t compute(const Step* step, const Bases& bases) {
  const auto read = [&](Slot slot) { return load_scalar(bases[slot], type); };
  std::uint32_t bits = 0;
  if constexpr (op == Op::select) {
    const std::uint32_t second = read(step->second), third = read(step->third);
    bits = load_scalar(bases[step->first], Type::boolean) != 0 ? second : third;
  } else {
    bits = op == Op::copy ? read(step->first) : evaluate(op, type, read(step->first), read(step->second));
  }
  store_scalar(bases[step->result], is_comparison(op) ? Type::boolean : type, bits);
  return bits;
}

template <Op op, Type type>
constexpr Computation computation_of() {
  Computation made{[](const Step* step, const Bases& bases) {
                     compute<op, type>(step, bases);
                     return go_to(step + 1, bases);
                   },
                   [](const Step* step, const Bases& bases) {
                     compute<op, type>(step, bases);
                     compute<op, type>(step + 1, bases);
                     return go_to(step + 2, bases);
                   }};
  if constexpr (is_comparison(op)) {
    made.and_branch = [](const Step* step, const Bases& bases) {
      return go_either_way(compute<op, type>(step, bases) != 0, step, bases);
    };
  }
  return made;
}

template <Type type, std::size_t... ops>
constexpr std::array<Computation, pure_op_count> computations(std::index_sequence<ops...> /*all*/) {
  return {computation_of<static_cast<Op>(ops), type>()...};
}

template <Type type, bool is_load>
const Step* move_element(const Step* step, const Bases& bases) {
  const std::size_t distance = std::size_t{load_scalar(bases[step->second], Type::integer)} * step->third.offset;
  store_scalar(bases[step->result] + (is_load ? 0 : distance), type,
               load_scalar(bases[step->first] + (is_load ? distance : 0), type));
  return go_to(step + 1, bases);
}

}  // namespace

const Computation& computation(Op op, Type type) {
  constexpr auto all = std::make_index_sequence<pure_op_count>();
  static constexpr auto on_bools = computations<Type::boolean>(all), on_reals = computations<Type::real>(all),
                        on_words = computations<Type::integer>(all);
  const auto& table = type == Type::boolean ? on_bools : type == Type::real ? on_reals : on_words;
  return table.at(static_cast<std::size_t>(op));
}

Step::Run load_element(Type type) {
  return type == Type::boolean ? move_element<Type::boolean, true> : move_element<Type::integer, true>;
}

Step::Run store_element(Type type) {
  return type == Type::boolean ? move_element<Type::boolean, false> : move_element<Type::integer, false>;
}

const Step* jump(const Step* step, const Bases& bases) { return go_to(step->successors[0], bases); }

const Step* branch(const Step* step, const Bases& bases) {
  return go_either_way(*bases[step->first] != std::byte{}, step, bases);
}

const Step* switch_on(const Step* step, const Bases& bases) {
  const auto& cases = step->detail->instruction->operands;
  const std::uint32_t value = load_scalar(bases[step->first], Type::integer);
  // Most switches are on a resume word or a state, whose cases count from 1. Values below `second.offset` do.
  if (value < step->second.offset) return go_to(step->detail->successors[value], bases);
  const auto found = std::ranges::find(cases.begin() + 1, cases.end(), value, &Operand::bits);
  return go_to(step->detail->successors[found == cases.end() ? 0 : found - cases.begin()], bases);
}

const Step* cut(const Step* step, const Bases& /*bases*/) { return step->successors[0]; }
const Step* ask_machine(const Step* step, const Bases& /*bases*/) { return step; }
const Step* finish(const Step* /*step*/, const Bases& /*bases*/) { return nullptr; }

}  // namespace gfc::ir::steps
