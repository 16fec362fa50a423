#include "driver/checking.h"

namespace gfc::driver {

Status check(const CheckOptions& options) {
  Project project;
  return check_sources(project, options, Stream::output).status;
}

}  // namespace gfc::driver
