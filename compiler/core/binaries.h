#pragma once

#include <optional>

#include <gfc/atom_reader.h>

#include "core/source.h"
#include "support/failure.h"
#include "support/format.h"

namespace gfc {

inline Failure unreadable(const Path& path, std::string_view reason) {
  return Failure(formatted("cannot read `{}`: {}", path.filename().string(), reason));
}

/// Loads an output as a game would. Throws Failure, in the name of `path`, where the runtime refuses it.
template <typename Binary>
Binary load_binary(const Path& path, std::string_view bytes) {
  std::string error;
  std::optional<Binary> binary = Binary::load(runtime::as_bytes(bytes), error);
  if (!binary) throw unreadable(path, error);
  return std::move(*binary);
}

}  // namespace gfc
