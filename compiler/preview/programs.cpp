#include "preview/page.h"

namespace gfc::preview {

Program program_in(std::string_view folder) {
  using namespace std::string_view_literals;
  // pages/build.ts writes this.
  static const std::map<std::string_view, Program> programs{
#include "programs.inc"
  };
  return programs.at(folder);
}

}  // namespace gfc::preview
