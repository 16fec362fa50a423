#include "core/abandoned.h"

#include <algorithm>

#include "support/text.h"

namespace gfc {
namespace {

void for_each_word(std::string_view text, const auto& visit) {
  for (auto end = text.begin(); end != text.end();) {
    const auto start = std::find_if(end, text.end(), is_in_name);
    end = std::find_if_not(start, text.end(), is_in_name);
    if (start != end) visit(std::string_view(start, end));
  }
}

}  // namespace

void Abandoned::add(Span stretch) {
  is_empty_ = false;
  for_each_word(stretch.text(), [this](std::string_view word) {
    if (words_.insert(word).second) lowered_words_.insert(lower_case(word));
  });
}

bool Abandoned::may_declare(std::string_view name) const {
  bool occurs = !is_empty_;
  for_each_word(name, [&](std::string_view word) { occurs = occurs && words_.contains(word); });
  return occurs;
}

bool Abandoned::may_declare_in_any_case(std::string_view name) const {
  bool occurs = !is_empty_;
  for_each_word(name, [&](std::string_view word) { occurs = occurs && lowered_words_.contains(lower_case(word)); });
  return occurs;
}

}  // namespace gfc
