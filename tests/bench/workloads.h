#pragma once

#include <span>

#include "support/analysed.h"

namespace gfc::bench {

/// Generated sources, with mistakes planted where only a whole check can find them: at their end, and in a late phase.
struct Workload {
  test::Sources files;
  /// The code of every diagnostic that a check must give, and how many.
  std::string_view code;
  std::size_t mistakes = 1;

  /// Assets do not count.
  std::size_t source_bytes() const;
  void write_in(const test::Scratch& folder) const;
};

/// One way in which a language's sources can be large.
struct Shape {
  std::string_view name;
  /// Of about that many bytes.
  Workload (*generate)(std::size_t bytes);
};

std::span<const Shape> shapes();
Workload game_of_scenes(std::size_t bytes);
Workload dictionary_of_scripts(std::size_t bytes);

/// Work that runs `gfc check` in the folder of a workload, and throws unless it finds just what was planted.
std::function<void()> checking(const test::Scratch& folder, const Workload& workload,
                               const std::vector<std::string>& options = {});

}  // namespace gfc::bench
