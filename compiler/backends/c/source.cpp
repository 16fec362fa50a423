#include "backends/c/source.h"

#include <algorithm>
#include <utility>

#include "backends/bindings/c_header.h"
#include "backends/c/statements.h"
#include "ir/abi/c_names.h"
#include "ir/call_graph.h"
#include "ir/reach.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

constexpr std::string_view preamble = R"(
#include <string.h>

/* Define this as 1 for a big-endian processor whose compiler does not say so. It only changes the layout hash. */
#ifndef SBL_BIG_ENDIAN
#if (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) || defined(__BIG_ENDIAN__) || defined(__m68k__)
#define SBL_BIG_ENDIAN 1
#else
#define SBL_BIG_ENDIAN 0
#endif
#endif

/* Each state, action, guard and handler is a function. It returns 0 when it has finished, a number of ticks when it
 * waits, -1 when the monster has stopped or trapped, and less than that to change state. One that waits keeps its place
 * and its live values in `frame`. `work` is what is left of this tick's budget. Comments give the source's lines. */

)";

class SourceWriter {
 public:
  SourceWriter(const Module& flat, DebugInfo debug_info) : flat_(flat), data_(flat), directives_(debug_info) {}

  std::string write() {
    const CallGraph graph(flat_);
    const std::vector<bool> is_used = used_functions(flat_);
    functions_.names.resize(is_used.size());
    functions_.uses_frame.resize(is_used.size());
    functions_.owners.resize(flat_.fields.size());
    for (const Monster& monster : flat_.monsters) {
      for (const FieldId id : monster.variables) functions_.owners[id] = &monster;
    }
    for (const FunctionId id : graph.callees_first) {
      if (is_used[id]) declare(id);
    }
    for (const FunctionId id : in_order_of_definition(graph)) {
      if (is_used[id]) text_ += write_c_function(flat_, functions_, id, data_, directives_);
    }
    for (const Monster& monster : flat_.monsters) {
      std::string before = std::exchange(text_, {});
      write_entry_points(monster);
      text_ = std::move(before) + directives_.mark(std::move(text_), monster.span);
    }
    if (!flat_.program_name.empty()) text_ += data_.define_program();
    return formatted("{}{}{}\n{}", write_header(flat_), preamble, data_.definitions(), text_);
  }

 private:
  /// No `#line` can lead back to the C file, whose path is not known. So the built-in functions, which have no other
  /// source, come before the first directive.
  std::vector<FunctionId> in_order_of_definition(const CallGraph& graph) const {
    std::vector<FunctionId> order = graph.callees_first;
    if (directives_.is_wanted())
      std::ranges::stable_partition(order, [&](FunctionId id) { return flat_.functions[id].span.file == nullptr; });
    return order;
  }

  void declare(FunctionId id) {
    const Function& function = flat_.functions[id];
    functions_.names[id] = data_.claim("do_" + function.name);
    for_each_instruction(function, [&](const Instruction& instruction) {
      if (instruction.op == Op::call && functions_.uses_frame[instruction.target]) functions_.uses_frame[id] = true;
      for_each_operand(instruction, [&](const Operand& operand) {
        if (operand.is_local() && function.locals[operand.bits].storage == Local::Storage::frame)
          functions_.uses_frame[id] = true;
      });
    });
  }

  /// With `self` of any pointer type.
  std::string call(const Monster& monster, FunctionId id, std::string_view host, std::string_view arguments = "") {
    const std::string frame = formatted(", (int32_t *)(void *)((char *)self + {})", monster.frame_offset);
    return formatted("{}((sbl_monster *)(void *)self, {}{}{});", functions_.names[id], host,
                     functions_.uses_frame[id] ? frame : "", arguments);
  }

  /// Defines a function for the descriptor, and gives its name.
  std::string define(const std::string& wanted, std::string_view parameters, const std::string& body) {
    std::string name = data_.claim(wanted);
    text_ += formatted("static void {}({}) {{\n  {}\n}}\n\n", name, parameters, body);
    return name;
  }

  void write_entry_points(const Monster& monster) {
    const EntryPoints entry(monster);
    const std::string type = struct_name(monster);
    const std::string start =
        formatted(", {}, {}", data_.helpers.call("int_of", "id"), data_.helpers.call("int_of", "seed"));
    text_ += formatted("typedef char {}[sizeof({}) == {} && sizeof(bool) == 1 ? 1 : -1];\n\n",
                       data_.claim(monster.name + "_has_the_layout_that_gfc_planned"), type, monster.size);
    text_ +=
        formatted("void {}({} *self, uint32_t id, uint32_t seed) {{\n  memset(self, 0, sizeof *self);\n  {}\n}}\n\n",
                  entry.init, type, call(monster, monster.initialise, "NULL", start));
    text_ += formatted("void {}({} *self, void *host) {{\n  {}\n}}\n\n", entry.tick, type,
                       call(monster, monster.tick, "host"));
    text_ += formatted(
        "void {}({} *monsters, size_t count, void *host) {{\n  for (; count > 0; --count) {}(monsters++, "
        "host);\n}}\n\n",
        entry.tick_all, type, entry.tick);
    for (EventId event = 0; event < flat_.events.size(); ++event) write_receiver(monster, event);

    const std::string any = "any_" + monster.name;
    text_ += data_.define_type(
        monster,
        {define(any + "_init", "void *self, uint32_t id, uint32_t seed", entry.init + "(self, id, seed);"),
         define(any + "_tick", "void *self, void *host", entry.tick + "(self, host);"),
         define(any + "_tick_all", "void *all, size_t count, void *host", entry.tick_all + "(all, count, host);"),
         define(any + "_deliver", "void *self, void *host, uint32_t event, const void *arguments", delivery(monster)),
         define(any + "_stop", "void *self, void *host", call(monster, monster.stop, "host")),
         define(any + "_start", "void *self, uint32_t id, uint32_t seed",
                call(monster, monster.initialise, "NULL", start))});
  }

  void write_receiver(const Monster& monster, EventId id) {
    const Event& event = flat_.events[id];
    const std::vector<std::string> names = parameter_names(names_in(event.parameters));
    std::string arguments;
    for (std::size_t i = 0; i < names.size(); ++i)
      arguments += (flat_.types.is_aggregate(event.parameters[i].type) ? ", (void *)" : ", ") + names[i];
    text_ += formatted("{}{} {{\n  {}\n}}\n\n", event.is_internal ? "static " : "",
                       receiver_prototype(flat_.types, monster, event),
                       call(monster, monster.receivers[id], "host", arguments));
  }

  std::string delivery(const Monster& monster) {
    std::string text = "(void)self, (void)host, (void)arguments;\n  switch (event) {\n";
    for (EventId id = 0; id < flat_.events.size(); ++id) {
      const Event& event = flat_.events[id];
      std::string arguments;
      text += formatted("    case {}: {{\n", id);
      for (const Field& parameter : event.parameters) {
        const std::string name = data_.local_name(parameter.name, parameter.offset);
        text += formatted("      {0};\n      memcpy(&{1}, (const char *)arguments + {2}, sizeof {1});\n",
                          c_declaration(flat_.types, parameter.type, name), name, parameter.offset);
        arguments += (flat_.types.is_aggregate(parameter.type) ? ", (void *)&" : ", ") + name;
      }
      text += formatted("      {}(self, host{});\n      break;\n    }}\n", receiver_name(monster, event), arguments);
    }
    return text + "    default: break;\n  }";
  }

  const Module& flat_;
  CData data_;
  LineDirectives directives_;
  CFunctions functions_;
  std::string text_;
};

}  // namespace

std::string write_c_source(const Module& flat, DebugInfo debug_info) {
  if (debug_info == DebugInfo::none) return SourceWriter(flat, debug_info).write();
  return SourceWriter(with_glue_at_headings(flat), debug_info).write();
}

}  // namespace gfc::ir
