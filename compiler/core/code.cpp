#include "core/code.h"

#include <algorithm>
#include <utility>

namespace gfc {
namespace {

constinit const Code* last_defined = nullptr;

}  // namespace

std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "allow";
}

Code::Code(const char* name, Severity severity, About about) noexcept
    : name_(name), severity_(severity), about_(about), previous_(std::exchange(last_defined, this)) {}

std::vector<const Code*> Code::all() {
  std::vector<const Code*> codes;
  for (const Code* code = last_defined; code != nullptr; code = code->previous_) codes.push_back(code);
  std::ranges::sort(codes, {}, &Code::name);
  return codes;
}

const Code* Code::find(std::string_view name) {
  const Code* code = last_defined;
  while (code != nullptr && code->name_ != name) code = code->previous_;
  return code;
}

std::vector<std::string> Code::all_names() {
  std::vector<std::string> names;
  for (const Code* code : all()) names.emplace_back(code->name());
  return names;
}

}  // namespace gfc
