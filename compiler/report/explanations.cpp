#include "report/explanations.h"

#include <algorithm>

#include "support/format.h"

namespace gfc {

std::string_view explanation_of(const Code& code) {
  const std::string_view manual =
#include "explanations_md.inc"
      ;
  const std::string heading = formatted("\n## {}\n\n", code.name());
  const std::size_t found = manual.find(heading);
  if (found == std::string_view::npos) return {};
  const std::string_view rest = manual.substr(found + heading.size());
  return rest.substr(0, std::min(rest.find("\n## "), rest.find("\n# Diagnostics")));
}

std::string introduction_to(const Code& code) {
  const std::string_view explanation = explanation_of(code);
  std::string paragraph(explanation.substr(0, explanation.find("\n\n")));
  std::ranges::replace(paragraph, '\n', ' ');
  return paragraph;
}

std::string summary_of(const Code& code) {
  const std::string introduction = introduction_to(code);
  const std::size_t stop = introduction.find(". ");
  return stop == std::string::npos ? introduction : introduction.substr(0, stop + 1);
}

std::string_view level_words(const Code& code) {
  return code.default_severity() == Severity::allow ? "off by default" : name_of(code.default_severity());
}

std::string explanation_page(const Code& code) {
  return formatted("# {} ({})\n\n{}", code.name(), level_words(code), explanation_of(code));
}

}  // namespace gfc
