#include "debugger/value_text.h"

#include <gfc/sbl_values.h>

#include "debugger/parts.h"
#include "support/text.h"

namespace gfc::debugger {
namespace {

class ValueWriter {
 public:
  ValueWriter(const View& view, const ir::Types& types, std::size_t limit)
      : view_(view), types_(types), limit_(limit) {}

  void write(ir::Type type, const std::byte* value) {
    if (!types_.is_aggregate(type)) return void(text += scalar(type, value));
    const ir::TypeInfo& info = types_[type];
    text += has_elements(info) ? "[" : info.name + '(';
    for (std::uint32_t i = 0, count = count_parts(types_, type, value); i < count; ++i) {
      if (i != 0) text += ", ";
      if (text.size() > limit_) {
        text += "...";
        break;
      }
      const Part part = part_at(types_, type, i);
      if (info.kind == SBL_STRUCT) text += part.name + " = ";
      write(part.type, value + part.offset);
    }
    text += has_elements(info) ? ']' : ')';
  }

  std::string text;

 private:
  std::string scalar(ir::Type type, const std::byte* value) const {
    const ir::TypeInfo& info = types_[type];
    if (info.kind == SBL_ENTITY && word_at(value) != 0) {
      if (word_at(value) == view_.player()) return "player";
      if (const std::optional<Subject> monster = view_.find(word_at(value))) return view_.name_of(*monster);
    }
    if (types_.has_names(type) && word_at(value) < info.names.size()) {
      const std::string& name = info.names[word_at(value)];
      if (type == ir::Type::text) return quote(name, "nt");
      return view_.code().compiled().program().state_types.contains(type) ? name : info.name + '.' + name;
    }
    const sbl_value_type plain{.kind = info.kind, .size = info.size};
    return runtime::sbl::to_text(sbl_value{&plain, value});
  }

  const View& view_;
  const ir::Types& types_;
  std::size_t limit_;
};

}  // namespace

std::string text_of_value(const View& view, const ir::Types& types, ir::Type type, const std::byte* value,
                          std::size_t limit) {
  ValueWriter writer(view, types, limit);
  writer.write(type, value);
  return std::move(writer.text);
}

}  // namespace gfc::debugger
