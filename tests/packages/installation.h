#pragma once

#include "support/scratch.h"
#include "unit/testing.h"

namespace gfc::test {

/// What MakePackages.cmake has filled. ctest runs that first.
Path package_folder();

/// What a shared build of the runtime must export, sorted.
std::vector<std::string> monsters_c_api();

/// A folder outside the checkout, with the archive's files at a path that has a space.
class Installation : public ::testing::Test, protected Scratch {
 protected:
  void SetUp() override;
  /// Those of the system without which the tests are skipped.
  virtual std::string tools() const = 0;

  Path prefix() const { return path() / "moved gfc"; }
  /// Runs a script as a user would: with the system's tools, and none of the toolchain's. $GFC is the prefix.
  Finished as_user(const std::string& script) const;
  /// The same, but it gives all that was printed, and throws if a command fails.
  std::string output_of(const std::string& script) const;
};

}  // namespace gfc::test
