#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/examples.h"

namespace gfc::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// Names a parameterised test for its string, with underscores for what GoogleTest does not allow.
inline std::string name_for(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  for (char& c : name) c = std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : '_';
  return name;
}

/// "file:line: code: message" for each.
inline std::vector<std::string> summaries(const std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> lines;
  lines.reserve(diagnostics.size());
  for (const Diagnostic& d : diagnostics) {
    lines.push_back(formatted("{}:{}: {}: {}", d.span.file->path().filename().string(), d.span.start().line,
                              d.code->name(), d.message));
  }
  return lines;
}

/// Whether to skip a test, because the command that tries its tool fails. CI demands every tool.
inline bool lacks_tool(const std::string& trial) {
  return std::getenv("GFC_REQUIRE_TOOLS") == nullptr && Scratch().shell(trial).status != 0;
}

/// Defines `eventually COMMAND…` for a shell, which tries the command until it succeeds, and exits if it never does.
inline constexpr std::string_view eventually_in_shell =
    R"(eventually() { for _ in {1..1500}; do "$@" && return; sleep 0.02; done; echo "never: $*" >&2; kill $(jobs -p); exit 9; }; )";

/// Samples from outside the project. Tests that read them are skipped where they are absent.
inline Path samples() { return source_root().parent_path() / "shared/samples"; }

}  // namespace gfc::test
