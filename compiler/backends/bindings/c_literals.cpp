#include "backends/bindings/c_literals.h"

#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

bool is_printable_ascii(char c) { return c >= ' ' && c <= '~'; }

}  // namespace

std::vector<std::string> escaped_characters(std::string_view text) {
  std::vector<std::string> characters;
  for (const char c : text) {
    const bool must_escape = !is_printable_ascii(c) || std::string_view(R"("'\?)").find(c) != std::string_view::npos;
    characters.push_back(must_escape ? formatted("\\{:03o}", static_cast<unsigned char>(c)) : std::string{c});
  }
  return characters;
}

std::string c_string(std::string_view text) { return '"' + joined(escaped_characters(text), "") + '"'; }

std::string c_float(float number) {
  const std::string digits = formatted("{}", number);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string c_comment(std::string_view text) {
  std::string safe;
  for (const char c : excerpt(text)) {
    const std::string pair{safe.empty() ? ' ' : safe.back(), c};
    if (pair == "/*" || pair == "*/" || pair == "??") safe += ' ';
    if (starts_code_point(c)) safe += is_printable_ascii(c) ? c : '_';
  }
  return "/* " + safe + " */";
}

}  // namespace gfc::ir
