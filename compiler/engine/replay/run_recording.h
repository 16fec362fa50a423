#pragma once

#include <gfc/detail/spot_checks.h>

#include "engine/scenario.h"

/// The recording of a run or a test by gfc itself. Nothing comes into those from outside, so it holds only what was
/// asked for, and the checks by which a replay knows that it still agrees.
namespace gfc::engine {

struct RunRecipe {
  /// Absent if the bytes make no sense.
  static std::optional<RunRecipe> decode(std::string_view bytes);
  std::string encode() const;

  std::uint32_t seed = 0;
  /// An index of the program's tests. The members that follow are for a run that is none.
  std::optional<std::uint32_t> test;
  std::optional<std::string> monster, parameters;
  std::optional<std::uint32_t> count;
  /// Its text.
  std::optional<std::string> map;
};

class RunRecorder {
 public:
  RunRecorder(const sbl::Compiled& compiled, const RunRecipe& recipe);

  /// Follows a session from its first tick. Its steps throw Failure if the recording grows too large.
  void watch(Session& session);
  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
  runtime::recording::LogWriter log_;
  runtime::recording::SpotChecks checks_;
};

/// Says how a session differs from the log of the tick that it has just run. Empty if it does not.
std::string difference_from(std::string_view log, const Session& session);

}  // namespace gfc::engine
