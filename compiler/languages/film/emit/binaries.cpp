#include "languages/film/emit/binaries.h"

#include "languages/film/emit/aux_atoms.h"
#include "languages/film/emit/emit.h"
#include "support/failure.h"

namespace gfc::film {

Binaries::Binaries(std::string_view playlist, std::string aux) : aux_(std::move(aux)) {
  std::string error;
  auto loaded = runtime::film::Film::load(runtime::as_bytes(playlist), runtime::as_bytes(aux_), error);
  if (!loaded) throw Failure(error);
  film_ = std::move(*loaded);
}

Binaries::Binaries(const Film& film, Files* files) : Binaries(write_playlist(film), write_aux(film, files).bytes) {}

}  // namespace gfc::film
