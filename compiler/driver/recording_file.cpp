#include "driver/recording_file.h"

#include "engine/run_options.h"
#include "languages/sbl/recordings/recording.h"
#include "support/os/paths.h"

namespace gfc::driver {

std::optional<Path> recording_file_in(const Arguments& arguments) {
  std::optional<Path> path = engine::path_in(arguments, engine::record_option);
  if (path && !sbl::is_recording(*path)) {
    throw Failure(formatted("--record takes the name of the recording, which must end in {}, and `{}` does not",
                            sbl::recording_extension, display_path(*path)));
  }
  return path;
}

}  // namespace gfc::driver
