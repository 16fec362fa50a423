#include "languages/sbl/typed/collections.h"

#include <algorithm>

#include "languages/sbl/typed/operators.h"

namespace gfc::sbl {
namespace {

ir::Place part_of(ir::Place whole, std::uint32_t index) {
  whole.path.push_back(Operand::integer(index));
  return whole;
}

Operand plus(ir::Builder& out, Operand number, int more) {
  return out.compute(ir::Op::add, {number, Operand::integer(more)});
}

/// Combines `test(index)` for each index below a length: with `bit_and` whether all hold, and with `bit_or` any.
Operand combine_tests(ir::Builder& out, ir::Op op, Operand length, bool is_constant, const auto& test) {
  Operand result = Operand::boolean(op == ir::Op::bit_and);
  if (is_constant) {
    for (std::uint32_t i = 0; i < length.bits; ++i) result = out.compute(op, {result, test(Operand::integer(i))});
    return result;
  }
  const Operand so_far = out.local({Type::boolean});
  out.store({so_far}, result);
  out.count_up(Operand::integer(0), length, [&](Operand index) { out.emit({op, so_far, {so_far, test(index)}}); });
  return so_far;
}

}  // namespace

Operand zeroed_local(ir::Builder& out, Type type) {
  const Operand local = out.local({type});
  out.emit({ir::Op::zero, local});
  return local;
}

Operand default_value_of(ir::Builder& out, Type type) {
  const ir::Module& module = out.module();
  if (module.types.is_array(type)) {
    const Operand element = default_value_of(out, module.types[type].element);
    return element.is_constant() ? out.aggregate(type, std::vector(module.types[type].length, element)) : element;
  }
  const auto defaults = module.defaults.find(type);
  if (defaults == module.defaults.end()) return {};
  bool is_zero = true;
  module.for_each_scalar(defaults->second,
                         [&](std::uint32_t /*offset*/, Operand scalar) { is_zero = is_zero && scalar.bits == 0; });
  return is_zero ? Operand() : defaults->second;
}

Operand make_array(ir::Builder& out, Type type, std::vector<Operand> elements) {
  const ir::Types& types = out.module().types;
  for (Operand& element : elements) element = converted(out, element, types[type].element);
  if (types.is_array(type)) return out.aggregate(type, std::move(elements));

  const Operand length = Operand::integer(std::ssize(elements));
  if (std::ranges::all_of(elements, &Operand::is_constant)) {
    elements.resize(types[type].length, out.zero(types[type].element));
    return out.aggregate(type,
                         {length, out.aggregate(types.part_type(type, ir::TypeInfo::list_items), std::move(elements))});
  }
  const Operand list = zeroed_local(out, type);
  out.store(part_of({list}, ir::TypeInfo::list_length), length);
  for (std::uint32_t i = 0; i < elements.size(); ++i)
    out.store(element_of(out.module(), {list}, Operand::integer(i)), elements[i]);
  return list;
}

Operand make_list(ir::Builder& out, Type list, Operand items) {
  const Operand length = length_of(out, {items});
  const auto element = [&](Operand index) { return out.load(element_of(out.module(), {items}, index)); };
  if (items.is_constant()) {
    std::vector<Operand> elements(length.bits);
    for (std::uint32_t i = 0; i < length.bits; ++i) elements[i] = element(Operand::integer(i));
    return make_array(out, list, std::move(elements));
  }
  const Operand result = zeroed_local(out, list);
  out.store(part_of({result}, ir::TypeInfo::list_length), length);
  out.count_up(Operand::integer(0), length, [&](Operand index) {
    out.store(element_of(out.module(), {result}, index),
              converted(out, element(index), out.module().types[list].element));
  });
  return result;
}

Operand length_of(ir::Builder& out, const ir::Place& items) {
  const Type type = out.module().type_of(items);
  const std::uint32_t most = out.module().types[type].length;
  if (out.module().types.is_array(type)) return Operand::integer(most);
  const Operand length = out.load(part_of(items, ir::TypeInfo::list_length));
  out.check(out.compute(ir::Op::less_unsigned, {length, Operand::integer(most + 1)}), ir::TrapReason::bad_length);
  return length;
}

ir::Place element_of(const ir::Module& module, ir::Place items, Operand index) {
  if (module.types.is_list(module.type_of(items))) items.path.push_back(Operand::integer(ir::TypeInfo::list_items));
  items.path.push_back(index);
  return items;
}

void check_index(ir::Builder& out, const ir::Place& items, Operand index) {
  out.check(out.compute(ir::Op::less_unsigned, {index, length_of(out, items)}), ir::TrapReason::bad_index);
}

Operand are_equal(ir::Builder& out, const ir::Place& first, const ir::Place& second) {
  const ir::Module& module = out.module();
  const Type type = module.type_of(first);
  if (!module.types.is_aggregate(type)) return out.compute(ir::Op::equal, {out.load(first), out.load(second)});
  if (!module.types.is_array(type) && !module.types.is_list(type)) {
    return combine_tests(
        out, ir::Op::bit_and, Operand::integer(module.types.part_count(type)), true,
        [&](Operand index) { return are_equal(out, part_of(first, index.bits), part_of(second, index.bits)); });
  }
  const auto is_known = [](const ir::Place& place) {
    return place.root.is_constant() && std::ranges::all_of(place.path, &Operand::is_constant);
  };
  const Operand length = length_of(out, first);
  const Operand is_as_long = out.compute(ir::Op::equal, {length, length_of(out, second)});
  const Operand elements_agree =
      combine_tests(out, ir::Op::bit_and, length, is_known(first) && is_known(second), [&](Operand index) {
        return are_equal(out, element_of(module, first, index), element_of(module, second, index));
      });
  return out.compute(ir::Op::bit_and, {is_as_long, elements_agree});
}

Operand contains(ir::Builder& out, Operand items, Operand element) {
  return combine_tests(out, ir::Op::bit_or, length_of(out, {items}), items.is_constant() && element.is_constant(),
                       [&](Operand index) {
                         const ir::Place candidate = element_of(out.module(), {items}, index);
                         if (out.module().type_of(candidate) == element.type)
                           return are_equal(out, candidate, {element});
                         return are_equal(out, {converted(out, out.load(candidate), element.type)}, {element});
                       });
}

Operand push(ir::Builder& out, const ir::Place& list, Operand element) {
  const Operand length = length_of(out, list);
  const Operand has_room =
      out.compute(ir::Op::less, {length, Operand::integer(out.module().types[out.module().type_of(list)].length)});
  out.when(has_room, [&] {
    out.store(element_of(out.module(), list, length), element);
    out.store(part_of(list, ir::TypeInfo::list_length), plus(out, length, 1));
  });
  return has_room;
}

void remove(ir::Builder& out, const ir::Place& list, Operand index) {
  const ir::Module& module = out.module();
  check_index(out, list, index);
  const Operand last = plus(out, length_of(out, list), -1);
  out.count_up(index, last, [&](Operand each) {
    out.store(element_of(module, list, each), out.load(element_of(module, list, plus(out, each, 1))));
  });
  out.store(element_of(module, list, last), zeroed_local(out, module.types[module.type_of(list)].element));
  out.store(part_of(list, ir::TypeInfo::list_length), last);
}

}  // namespace gfc::sbl
