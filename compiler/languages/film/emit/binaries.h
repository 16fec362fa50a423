#pragma once

#include <gfc/film.h>

#include "core/files.h"
#include "languages/film/model.h"

namespace gfc::film {

/// A playlist and its aux atoms, as a game would load them. Record ids are those of the components.
class Binaries {
 public:
  /// Throws Failure for damaged bytes.
  Binaries(std::string_view playlist, std::string aux);
  /// Compiles the film. Without `files`, its voices are left out.
  explicit Binaries(const Film& film, Files* files = nullptr);
  Binaries(const Binaries&) = delete;
  Binaries& operator=(const Binaries&) = delete;

  const runtime::film::Film& film() const { return film_; }

 private:
  std::string aux_;
  runtime::film::Film film_;
};

}  // namespace gfc::film
