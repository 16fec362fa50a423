#pragma once

#include <string>
#include <vector>

#include "base/source.h"

namespace gfc::test {

struct Finished {
  /// For a process that a signal ended, 128 plus its number.
  int status;
  std::string out;
  std::string err;
};

/// Runs a program, found on PATH, with no input.
Finished run_process(const std::vector<std::string>& arguments, const Path& folder);

Path source_root();
std::string gfc_program();
/// The compilers that built the tests.
std::string c_compiler();
std::string cxx_compiler();
std::string runtime_library();

}  // namespace gfc::test
