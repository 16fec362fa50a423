#pragma once

#include "dap/fields.h"
#include "support/os/paths.h"

namespace gfc::dap {

/// What the client has said of itself in `initialize`.
struct Client {
  explicit Client(const Fields& arguments);

  /// What it calls the first line, and the first column.
  std::uint32_t first_line, first_column;
  bool wants_uris;
  bool shows_types;

  std::string name_for(const Path& path) const { return wants_uris ? uri_of(path) : path.string(); }
};

/// The absolute path for a client's path or `file:` URI. Absent for any other URI, and for what can name no file.
std::optional<Path> file_named(const std::string& name, const Path& base);

}  // namespace gfc::dap
