#pragma once

#include <cstdint>

#include "ir/abi/executable.h"
#include "monsters/programs.h"

namespace gfc::bench {

/// What the programs in monsters/ call. Their host is a Game.
ir::Externs externs_of_game();

/// What the command line asks for. An empty name stands for all.
struct Choice {
  std::string_view monster, row;

  /// Throws if there are none.
  std::vector<BuiltProgram> programs() const;
  bool has_row(std::string_view work) const { return work.find(row) != std::string_view::npos; }
};

void bench_monsters(std::uint32_t monsters, std::uint32_t ticks, const Choice& choice);
void bench_large_world(std::uint32_t monsters, const Choice& choice);
void bench_mixed_world(std::uint32_t monsters, std::uint32_t ticks, const Choice& choice);
void bench_against_lua(std::uint32_t monsters, const Choice& choice);
void bench_growth(std::uint32_t fewest);
void bench_saves(std::uint32_t monsters, std::uint32_t rounds);
void bench_recording(std::uint32_t monsters, std::uint32_t ticks);
void bench_debugging(std::uint32_t ticks, std::uint32_t moves);
void bench_reloads(std::uint32_t reloads);

}  // namespace gfc::bench
