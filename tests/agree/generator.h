#pragma once

#include <cstdint>
#include <string>

namespace gfc::test {

/// How much of SBL a generated program may use.
enum class Dialect {
  /// All of it, with the externs of harness.c.
  whole,
  /// The same, without handles and `spawn`.
  solitary,
  /// Every rule of time, but no arithmetic on floats, with the externs of reference/stage.h. They include `chance` and
  /// `random`. It never comes near the work limit.
  discrete,
};

/// For gfc.toml. It allows what a generated program is sure to be warned of.
inline constexpr std::string_view generated_settings =
    R"(levels = { "sbl/unused" = "allow", "sbl/unreachable" = "allow", "sbl/endless-loop" = "allow" }
sbl.prefix = "agree_")";

/// A well-typed SBL program. Its last monster is `M<seed>`.
std::string generate_program(std::uint32_t seed, Dialect dialect = Dialect::whole);

}  // namespace gfc::test
