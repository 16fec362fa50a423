#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "agree/generator.h"

/// Runs generated programs in several ways, and holds each to the interpreter, tick by tick.
namespace gfc::test {

struct Agreement {
  /// A line for each program that differs.
  std::vector<std::string> differences;
  /// Totals, which show that the programs did something.
  std::uint64_t cancellations = 0, traps = 0, changes_of_state = 0, defers = 0, suspensions = 0, spawns = 0,
                lost_events = 0;
  /// For `patched`, the monsters that came back from the other build at the same waits, and those that did not.
  std::uint64_t migrations = 0, restarts = 0;
  /// For `world`, how many of the kinds have code for AVX2, and how many for AVX-512, together.
  std::uint64_t vector_kernels = 0;
  /// For `reference`, how many programs put each rule to use.
  std::map<std::string, std::uint32_t> rules;
};

/// `jit`, those that are built with other tools, `crowd` (crowds.h), `patched`, which goes through saves,
/// `reference` (reference/comparison.h) and `world` (worlds.h).
std::vector<std::string> engine_names();
/// That of the programs which the engine is given.
Dialect dialect_of(const std::string& engine);
/// A program that the engine needs and that is not on PATH; empty if there is none.
std::string missing_tool(const std::string& engine);

/// The interpreter's monsters are never saved. The engine's monsters are copied at a random tick, and go on from the
/// copy; half of the JIT's go on in the interpreter.
Agreement compare(const std::string& engine, std::uint32_t first_seed, std::uint32_t count);

}  // namespace gfc::test
