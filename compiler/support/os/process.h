#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/os/paths.h"

namespace gfc::os {

/// This process, and the programs that it starts.

/// This process's variables, each as `NAME=value`.
std::vector<std::string> environment();

enum class Channel { output = 1, error };

/// Runs a program from PATH with no input, and gives what it writes to one channel. That is empty if it cannot be
/// started.
std::string output_of(std::vector<std::string> arguments, std::vector<std::string> variables,
                      Channel channel = Channel::output);

bool is_running(int process);

/// A new, empty folder that only this user can enter. Gives nothing if none can be made.
std::optional<Path> make_temporary_folder(std::string_view prefix);

/// In bytes, as `ulimit -v` sets it. Gives nothing if there is no limit.
std::optional<std::size_t> address_space_limit();

/// Has the allocator merge blocks as they are freed. It otherwise defers that, and then walks a freed tree a second
/// time in an order that misses the cache. Only gfc's own program calls it, and not a game that links libgfc.
void free_memory_eagerly();

/// Makes a closed pipe or a full quota a write that fails, and not the end of the process.
void ignore_write_signals();

/// From now on, the first Ctrl-C or SIGTERM only sets `is_interrupted`. A second ends the process.
void catch_interruption();
bool is_interrupted();

/// A function of the shared libgcc, whose unwinder glibc's `backtrace` uses. Null on a system without that library.
void* shared_unwinder_function(const char* name);

}  // namespace gfc::os
