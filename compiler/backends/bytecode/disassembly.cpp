#include "backends/bytecode/bytecode.h"
#include "ir/abi/declarations.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

constexpr auto operation_names = std::to_array<std::string_view>({
    // clang-format off
    "add", "subtract", "multiply", "divide", "remainder", "bit_and", "bit_or", "bit_xor", "shift_left", "shift_right",
    "shift_right_unsigned", "multiply_high_unsigned", "add_real", "subtract_real", "multiply_real", "divide_real",
    "negate", "negate_real", "square_root", "to_real", "to_integer", "canonical", "copy",
    "equal", "not_equal", "less", "less_or_equal", "less_unsigned", "equal_real", "not_equal_real", "less_real",
    "less_or_equal_real", "and_bool", "or_bool", "equal_bool", "not_equal_bool", "copy_bool",
    "select", "select_bool", "copy_bytes", "zero_bytes", "load_element", "store_element", "set_header",
    "find", "load_member", "store_member", "call_extern", "send", "spawn", "print", "note",
    "call", "jump", "branch", "jump_table", "return", "finish", "fault",
    // clang-format on
});
static_assert(operation_names.size() == static_cast<std::size_t>(bytecode::Op::count));

std::string slot_text(bytecode::Slot slot) {
  constexpr std::array<std::string_view, bytecode::Slot::first_reference> bases{"stack", "frame", "self", "constants"};
  if (slot.base < bases.size()) return formatted("{}+{}", bases.at(slot.base), slot.offset);
  return formatted("reference{}+{}", slot.base - bases.size(), slot.offset);
}

std::string instruction_text(const bytecode::Instruction& instruction) {
  std::string text(operation_names.at(static_cast<std::size_t>(instruction.op)));
  for (const bytecode::Slot& slot : instruction.slots)
    text += (&slot == instruction.slots.data() ? " " : ", ") + slot_text(slot);
  for (const std::uint32_t& number : instruction.numbers)
    text += formatted("{} {}", &number == instruction.numbers.data() ? ";" : ",", number);
  return text;
}

}  // namespace

std::string disassemble(const bytecode::File& file) {
  std::vector<std::string> roles(file.routines.size());
  for (const bytecode::Kind& kind : file.kinds) {
    constexpr std::array<std::string_view, SBL_ENTRY_EVENT> entries{"start", "tick", "stop"};
    for (std::size_t i = 0; i < kind.entries.size(); ++i) {
      roles[kind.entries[i]] = i < entries.size()
                                   ? formatted(" ({} {})", kind.name, entries.at(i))
                                   : formatted(" ({} on {})", kind.name, file.events[i - entries.size()].name);
    }
  }
  std::string text;
  for (const auto& [offset, bits, is_bool] : file.constants) text += formatted("constants+{} = {:#x}\n", offset, bits);
  for (std::size_t i = 0; i < file.externs.size(); ++i) text += formatted("extern {} = {}\n", i, file.externs[i].name);
  for (std::size_t i = 0; i < file.routines.size(); ++i) {
    text += formatted("\nroutine {}{}:\n", i, roles[i]);
    for (std::size_t at = 0; at < file.routines[i].code.size(); ++at)
      text += formatted("{:5}  {}\n", at, instruction_text(file.routines[i].code[at]));
  }
  return text;
}

}  // namespace gfc::ir
