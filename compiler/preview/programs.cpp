#include "preview/programs.h"

namespace gfc::preview {

Program program_for(Kind kind) {
  using namespace std::string_view_literals;
  // pages/build.ts writes this.
  switch (kind) {
#include "programs.inc"
  }
  return {};
}

}  // namespace gfc::preview
