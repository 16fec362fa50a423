#pragma once

#include "preview/page.h"

namespace gfc::preview {

/// A page's HTML, on either side of its data.
struct Program {
  std::string_view before;
  std::string_view after;
};

Program program_for(Kind kind);

}  // namespace gfc::preview
