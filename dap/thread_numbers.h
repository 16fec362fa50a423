#pragma once

#include "debugger/breakpoints.h"
#include "languages/sbl/compile.h"
#include "support/failure.h"

/// The protocol's ids for threads, which are positive and have 31 bits. A monster's is its id + 1.
namespace gfc::dap {

inline constexpr std::uint32_t test_thread_number = INT32_MAX;
/// An editor can only run or step a thread, so while there are no monsters the world itself is listed as one.
inline constexpr std::uint32_t world_thread_number = INT32_MAX - 1;

inline constexpr debugger::ThreadId test_thread = sbl::test_entity - 1;

inline std::uint32_t number_of_thread(debugger::ThreadId id) { return id == test_thread ? test_thread_number : id + 1; }
inline debugger::ThreadId thread_numbered(std::uint32_t number) {
  if (number == 0) throw Failure("there is no thread 0");
  return number == test_thread_number ? test_thread : number - 1;
}

}  // namespace gfc::dap
