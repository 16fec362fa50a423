// The sequences of instructions that have a function of their own. Each adds about 80 bytes to a game.

#include "parts.h"

namespace gfc::runtime::bytecode {
namespace patterns {
namespace {

using enum Op;
using enum Source;

struct Pattern {
  Step::Run run;
  std::array<Part, longest_pattern> parts;
  std::size_t length;
};

template <Part... parts>
constexpr Pattern of{run_pattern<parts...>, {parts...}, sizeof...(parts)};

constexpr Part held(Op op, Source first = slot, Source second = slot) { return Part(op, first, second, Store::none); }

constexpr Part set(made::set), test(made::test), table(jump_table), go(jump), done(made::count_and_finish);
constexpr Part count_up(add, own, number), move(copy);
constexpr Part branch_on_last(branch, last), select_by_last(Op::select, last);

constexpr auto single_computations = for_each_computation([]<Op op>() { return of<Part(op)>; });

constexpr std::array others_alone{of<Part(Op::select)>,
                                  of<Part(select_bool)>,
                                  of<set>,
                                  of<test>,
                                  of<table>,
                                  of<Part(branch)>,
                                  of<go>,
                                  of<done>,
                                  of<Part(finish)>,
                                  of<Part(made::divide_unless)>};

/// The shift and the exclusive or with which SBL's `random` mixes its bits.
constexpr Part shifted = held(shift_right_unsigned, slot, number), mixed = held(bit_xor, last);

constexpr std::array of_ints{
    of<count_up>,
    of<Part(add, slot, number)>,
    of<Part(add, last, number)>,
    of<Part(add, last)>,
    of<move, move>,
    of<Part(add, slot, number), Part(copy, last)>,
    of<held(add), Part(bit_and, last, number)>,
    of<held(multiply, slot, number), Part(add, last, number)>,
    of<held(shift_right, slot, number), Part(bit_and, last, number)>,
    of<Part(remainder, last, number)>,
    of<held(remainder, last, number), Part(add, last)>,
    of<held(multiply_high_unsigned, last, number), Part(add, last, number)>,
    of<shifted, mixed, Part(multiply, last, number), held(shift_right_unsigned, last, number), mixed,
       Part(multiply, last, number), held(shift_right_unsigned, last, number), Part(bit_xor, last)>,
    of<held(equal), select_by_last>,
    of<held(less), select_by_last>,
    of<held(less_or_equal), select_by_last>,
    of<held(less_unsigned), select_by_last>,
    of<held(less_real), select_by_last>,
};

/// The operation on a vec's y that follows this one on its x. An operand in a slot is a vec's too, unless it is
/// `by_number`. If the x was `earlier`, then by now the y is.
constexpr Part for_y(Part x, bool by_number = false) {
  const auto next = [](Source source, Source in_slot) { return source == slot ? in_slot : source; };
  return Part(x.op(), next(x.source(0), beside), next(x.source(1), by_number ? same : beside),
              x.store() == Store::slot ? Store::beside : x.store());
}

constexpr bool scales(Part part) { return part.op() == multiply_real || part.op() == divide_real; }

/// One or two operations on vecs.
template <Part x>
constexpr Pattern on_vec = of<x, for_y(x, scales(x))>;
template <Part x, Part next_x>
constexpr Pattern on_vec_twice = of<x, for_y(x, scales(x)), next_x, for_y(next_x, scales(next_x))>;

constexpr Part keep(canonical, earlier), difference(subtract_real), scale(multiply_real, earlier);
constexpr Part square_x = held(multiply_real), square_y = for_y(square_x),
               square = held(multiply_real, earlier, earlier);
constexpr Part sum = held(add_real, earlier, last), root(square_root, last);
constexpr Part is_zero(equal_real, last), unit_x(made::divide_unless, slot, last);
constexpr Part unit_y(made::divide_unless, beside, earlier);

constexpr std::array of_floats{
    of<Part(add_real, last)>,
    of<Part(multiply_real, last)>,
    of<Part(subtract_real, slot, last)>,
    of<Part(canonical, last)>,
    of<held(multiply_real, last), Part(add_real, last)>,
    of<held(add_real, last), Part(canonical, last)>,
    of<held(subtract_real, slot, last), Part(canonical, last)>,
    on_vec<Part(add_real)>,
    on_vec<Part(add_real, earlier)>,
    on_vec<difference>,
    on_vec<Part(subtract_real, earlier)>,
    on_vec<Part(multiply_real)>,
    on_vec<scale>,
    on_vec<Part(divide_real)>,
    on_vec<Part(canonical)>,
    on_vec_twice<held(add_real), keep>,
    on_vec_twice<held(add_real, earlier), keep>,
    on_vec_twice<held(multiply_real), keep>,
    on_vec_twice<held(subtract_real), scale>,
    on_vec_twice<held(subtract_real, earlier), scale>,
    on_vec_twice<held(multiply_real, earlier), Part(add_real, earlier)>,
    on_vec_twice<held(multiply_real, earlier), Part(subtract_real, earlier)>,
    on_vec_twice<Part(canonical), move>,
    // `dot`, `length`, a distance, and `normalize`.
    of<square_x, square_y, Part(add_real, earlier, last)>,
    of<square, square, Part(add_real, earlier, last)>,
    of<square_x, square_y, sum, root>,
    of<square, square, sum, root>,
    of<difference, for_y(difference), square, square, sum, root>,
    of<is_zero, unit_x, unit_y>,
};

/// A tick that finds the monster asleep takes one off its timer, and ends.
template <Part... before>
constexpr Pattern then_sleep = of<before..., test, count_up, done>;

template <Part... rest>
constexpr Pattern call_then{call_plain_then<rest...>, {Part(made::call_plain), rest...}, 1 + sizeof...(rest)};

constexpr std::array of_control{
    of<held(equal), branch_on_last>,
    of<held(not_equal), branch_on_last>,
    of<held(less), branch_on_last>,
    of<held(less_or_equal), branch_on_last>,
    of<held(less_unsigned), branch_on_last>,
    of<held(less_real), branch_on_last>,
    of<held(less_real, slot, last), branch_on_last>,
    of<held(less_or_equal_real), branch_on_last>,
    of<held(and_bool, last), branch_on_last>,
    of<held(or_bool, last), branch_on_last>,
    of<count_up, Part(made::test, last)>,
    of<Part(not_equal, slot, number), test>,
    of<test, test>,
    of<test, table>,
    of<test, test, table>,
    of<set, test>,
    of<set, table>,
    then_sleep<>,
    then_sleep<test>,
    of<set, test, test>,
    of<set, set, test>,
    of<count_up, done>,
    of<set, set>,
    of<set, set, set>,
    of<set, go>,
    of<set, set, go>,
    of<set, set, set, go>,
    of<set, done>,
    of<set, set, done>,
    of<Part(add, slot, number), done>,
    of<set, Part(add, slot, number), done>,
    call_then<>,
    // The copy and the test are of what the game has charged.
    call_then<move, test>,
    call_then<move, test, Part(branch)>,
};

constexpr std::size_t pattern_count =
    single_computations.size() + others_alone.size() + of_ints.size() + of_floats.size() + of_control.size();

/// In the order of their first instructions.
constexpr std::array<Pattern, pattern_count> sorted = [] {
  std::array<Pattern, pattern_count> all{};
  std::size_t count = 0;
  for (std::uint32_t op = 0; Op{op} != made::end; ++op) {
    for (const std::span<const Pattern> group : std::initializer_list<std::span<const Pattern>>{
             single_computations, others_alone, of_ints, of_floats, of_control}) {
      for (const Pattern& pattern : group) {
        if (pattern.parts[0].op() == Op{op}) all[count++] = pattern;
      }
    }
  }
  return all;
}();

constexpr std::size_t part_count = [] {
  std::size_t count = 0;
  for (const Pattern& pattern : sorted) count += pattern.length;
  return count;
}();

/// What a game has of those. It holds no pointers, each of which would need a relocation of three times its size.
struct Packed {
  std::array<Part, part_count> parts;
  std::array<std::uint16_t, pattern_count + 1> first_parts{};
  std::array<std::uint8_t, static_cast<std::size_t>(made::end) + 1> first_patterns{};
};
static_assert(pattern_count <= UINT8_MAX);

constexpr Packed packed = [] {
  Packed all;
  std::uint16_t count = 0;
  for (std::size_t i = 0; i < pattern_count; all.first_parts[++i] = count) {
    for (std::size_t part = 0; part < sorted[i].length; ++part) all.parts[count++] = sorted[i].parts[part];
    for (auto op = static_cast<std::size_t>(sorted[i].parts[0].op()) + 1; op < all.first_patterns.size(); ++op)
      ++all.first_patterns[op];
  }
  return all;
}();

template <std::size_t... numbers>
Step::Run function_among(std::size_t number, std::index_sequence<numbers...> /*all*/) {
  Step::Run found = nullptr;
  (void)((number == numbers && (found = std::integral_constant<Step::Run, sorted[numbers].run>::value, true)) || ...);
  return found;
}

}  // namespace
}  // namespace patterns

std::size_t first_pattern(Op op) { return patterns::packed.first_patterns[static_cast<std::size_t>(op)]; }

std::span<const Part> parts_of_pattern(std::size_t number) {
  const auto& [parts, first_parts, first_patterns] = patterns::packed;
  return {parts.data() + first_parts[number], parts.data() + first_parts[number + 1]};
}

Step::Run function_of_pattern(std::size_t number) {
  return patterns::function_among(number, std::make_index_sequence<patterns::pattern_count>());
}

}  // namespace gfc::runtime::bytecode
