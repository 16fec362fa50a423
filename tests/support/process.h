#pragma once

#include <string>
#include <sys/types.h>
#include <vector>

#include "core/source.h"

namespace gfc::test {

struct Finished {
  /// For a process that a signal ended, 128 plus its number.
  int status;
  std::string out;
  std::string err;
};

/// Runs a program, found on PATH, with no input.
Finished run_process(const std::vector<std::string>& arguments, const Path& folder);

struct Started {
  pid_t process;
  /// Our ends of the pipes to its standard input, and from its standard output.
  int input;
  int output;
};

Started start_process(const std::vector<std::string>& arguments, const Path& folder);
/// Gives its status, as in Finished.
int wait_for(pid_t process);

/// The bytes that this process has allocated, and those that it has mapped as code.
struct Footprint {
  std::size_t heap = 0;
  std::size_t executable = 0;
};
Footprint footprint();

Path source_root();
/// The one that was built with the tests, unless the environment's GFC_UNDER_TEST names another.
std::string gfc_program();
/// The compilers that built the tests.
std::string c_compiler();
std::string cxx_compiler();
/// That of libgfc and libgfc_runtime.
std::string library_folder();
/// What a program needs to link those. Empty unless they were built with sanitisers.
std::string sanitiser_flags();
/// Whether those are optimised, and have no sanitiser.
bool is_runtime_built_for_release();
/// Another gfc under test is taken to be.
bool is_gfc_sanitised();
/// A shell's command that caps memory. It does nothing for a sanitised gfc, which maps terabytes.
std::string memory_cap(std::string_view ulimit_arguments);

}  // namespace gfc::test
