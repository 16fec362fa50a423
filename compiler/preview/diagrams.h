#pragma once

#include "languages/sbl/compile.h"
#include "preview/page.h"

namespace gfc::preview {

/// The state diagrams of a page. A recording with hot reloads has several programs, and each joins when first named.
class Diagrams {
 public:
  explicit Diagrams(Page& page) : page_(page) {}

  /// Counts from 0, in the order in which programs join.
  std::size_t version_of(const sbl::Compiled& program);
  /// The index of one of the program's monsters, among the diagrams of all the programs.
  std::size_t index_of(const sbl::Compiled& program, std::string_view monster);
  Json take() { return std::move(diagrams_); }

 private:
  Page& page_;
  std::map<const sbl::Compiled*, std::size_t> versions_;
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> indices_;
  Json diagrams_ = Json::array();
};

}  // namespace gfc::preview
