#pragma once

#include <string>
#include <vector>

namespace gfc {

/// This process's variables, each as `NAME=value`.
std::vector<std::string> environment();

/// Runs a program from PATH with no input, and gives its standard output. That is empty if it cannot be started.
std::string output_of(std::vector<std::string> arguments, std::vector<std::string> variables);

}  // namespace gfc
