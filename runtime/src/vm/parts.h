#pragma once

#include <utility>

#include <gfc/detail/arithmetic.h>

#include "patterns.h"
#include "steps.h"

/// What each part of a pattern does. All of it is inlined into the pattern's one function.
namespace gfc::runtime::bytecode {

template <bool is_bool>
inline std::uint32_t load(const std::byte* address) {
  return is_bool ? std::uint32_t{*address != std::byte{}} : sbl::peek(address);
}

/// The addresses that the part before has used, in the order of its slots.
using Places = std::array<std::byte*, 3>;

template <Part part, std::size_t index>
[[gnu::always_inline]] inline std::uint32_t operand(const Step* step, const Base* bases, const Results& results,
                                                    Places& places) {
  constexpr Source source = part.source(index);
  if constexpr (source == Source::number) {
    return step->numbers[index];
  } else if constexpr (source < Source::last) {
    std::byte*& place = places[1 + index];
    if constexpr (source == Source::beside) place += sizeof(float);
    if constexpr (source < Source::same) place = address_of(bases, step->slots[source == Source::own ? 0 : 1 + index]);
    return load<has_bool_operand(part.op())>(place);
  } else if constexpr (has_real_operand(part.op())) {
    return std::bit_cast<std::uint32_t>(source == Source::last ? results.last_real : results.earlier_real);
  } else {
    return results.word;
  }
}

/// Gives false if it has faulted.
template <Part part>
[[gnu::always_inline]] inline bool find_result(const Step* step, const Base* bases, Results& results, Places& places) {
  constexpr Op op = part.op();
  const std::uint32_t a = operand<part, 0>(step, bases, results, places);
  std::uint32_t bits = 0;
  if constexpr (is_select(op)) {
    const std::uint32_t if_true = load<has_bool_result(op)>(address_of(bases, step->slots[2]));
    const std::uint32_t if_false = load<has_bool_result(op)>(address_of(bases, step->slots[3]));
    // A mask, since a compiler would otherwise branch on a condition that is often hard to guess.
    bits = if_false ^ ((if_true ^ if_false) & (0 - a));
  } else if constexpr (is_unary(op)) {
    bits = compute<op>(a, a);
  } else if constexpr (op == made::divide_unless) {
    const std::uint32_t b = operand<part, 1>(step, bases, results, places);
    if (load<true>(address_of(bases, step->slots[3])) == 0) [[likely]]
      bits = compute<Op::divide_real>(a, b);
  } else {
    const std::uint32_t b = operand<part, 1>(step, bases, results, places);
    if ((op == Op::divide || op == Op::remainder) && b == 0) [[unlikely]]
      return false;
    bits = compute<op>(a, b);
  }
  if constexpr (part.store() != Store::none) {
    places[0] = part.store() == Store::beside ? places[0] + sizeof(float) : address_of(bases, step->slots[0]);
    has_bool_result(op) ? sbl::poke(places[0], static_cast<std::uint8_t>(bits)) : sbl::poke(places[0], bits);
  }
  if constexpr (has_real_result(op)) {
    // No operation on floats can tell one NaN from another, so the next need not wait for the canonical one.
    results.earlier_real = std::exchange(results.last_real, std::bit_cast<float>(op == Op::canonical ? a : bits));
  } else {
    results.word = bits;
  }
  return true;
}

/// For a part that ends its pattern.
template <Part part>
[[gnu::always_inline]] inline void leave(const Step* step, Base* bases, std::int32_t slice, const Results& results,
                                         Places& places) {
  if constexpr (part.op() == Op::jump) {
    go_to(step->target, bases, slice, results);
  } else if constexpr (part.op() == Op::jump_table) {
    const std::uint32_t value = operand<part, 0>(step, bases, results, places);
    go_to(step[1 + std::size_t{std::min(value - step->numbers[0], step->numbers[1])}].target, bases, slice, results);
  } else {
    if constexpr (part.op() == made::count_and_finish) {
      std::byte* const count = address_of(bases, step->slots[0]);
      sbl::poke(count, sbl::peek(count) + step->numbers[1]);
    }
    finish_run(machine_of(bases), slice);
  }
}

template <Part part, Part... rest>
[[gnu::always_inline]] inline void run_parts(const Step* step, Base* bases, std::int32_t slice, Results results,
                                             Places places) {
  constexpr Op op = part.op();
  const Step* next = step + 1;
  if constexpr (has_result(op)) {
    if (!find_result<part>(step, bases, results, places)) return void(machine_of(bases).fault());
  } else if constexpr (op == made::set) {
    sbl::poke(address_of(bases, step->slots[0]), step->numbers[0]);
  } else if constexpr (is_fork(op)) {
    // Each side has its own call, so that the processor guesses a branch, which it does sooner than a jump's target.
    const std::uint32_t value = operand<part, 0>(step, bases, results, places);
    if (op == Op::branch ? value != 0 : value - step->numbers[0] <= step->numbers[1])
      return go_to(step->target, bases, slice, results);
    next = step->otherwise;
  }

  if constexpr (sizeof...(rest) > 0) {
    // A chain must be able to end on every way round a loop, and the results do not outlive it.
    static_assert(!leaves(op) || (is_fork(op) && leaves(std::array{rest...}.back().op())));
    run_parts<rest...>(next, bases, slice, results, places);
  } else if constexpr (is_fork(op)) {
    go_to(next, bases, slice, results);
  } else if constexpr (leaves(op)) {
    leave<part>(step, bases, slice, results, places);
  } else {
    go_on(next, bases, slice, results);
  }
}

/// The pattern of a plain call and then these parts. plain_calls.cpp has each that is used.
template <Part... rest>
void call_plain_then(const Step* step, Base* bases, std::int32_t slice, std::uint32_t word, float last_real,
                     float earlier_real);

template <Part... parts>
void run_pattern(const Step* step, Base* bases, std::int32_t slice, std::uint32_t word, float last_real,
                 float earlier_real) {
  run_parts<parts...>(step, bases, slice, {word, last_real, earlier_real}, {});
}

}  // namespace gfc::runtime::bytecode
