#include "support/process.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <malloc.h>
#include <memory>
#include <spawn.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace gfc::test {
namespace {

/// No gfc that a test starts may read or fill the user's own cache. One that is given `--cache-dir` still has that.
[[maybe_unused]] const bool is_cache_off = setenv("GFC_NO_CACHE", "1", 1) == 0 && unsetenv("GFC_CACHE_SIZE") == 0;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string contents(const File& file) {
  std::string text(static_cast<std::size_t>(lseek(fileno(file.get()), 0, SEEK_END)), '\0');
  text.resize(static_cast<std::size_t>(pread(fileno(file.get()), text.data(), text.size(), 0)));
  return text;
}

/// Destroys the actions.
pid_t spawn(std::vector<std::string> arguments, posix_spawn_file_actions_t& actions) {
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), arguments.front());
  return child;
}

}  // namespace

Finished run_process(const std::vector<std::string>& arguments, const Path& folder) {
  const File out(std::tmpfile(), std::fclose), err(std::tmpfile(), std::fclose);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(err.get()), STDERR_FILENO);
  const int status = wait_for(spawn(arguments, actions));
  return {status, contents(out), contents(err)};
}

int wait_for(pid_t process) {
  int status = 0;
  waitpid(process, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Started start_process(const std::vector<std::string>& arguments, const Path& folder) {
  std::array<int, 2> in{}, out{};
  if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  const pid_t child = spawn(arguments, actions);
  close(in[0]);
  close(out[1]);
  return {child, in[1], out[0]};
}

Footprint footprint() {
  const struct mallinfo2 heap = mallinfo2();
  Footprint result{heap.uordblks + heap.hblkhd};
  std::ifstream maps("/proc/self/maps");
  std::size_t begin = 0, end = 0;
  char dash = 0;
  for (std::string rights, rest; maps >> std::hex >> begin >> dash >> end >> rights && std::getline(maps, rest);) {
    if (rights[2] == 'x') result.executable += end - begin;
  }
  return result;
}

Path source_root() { return GFC_SOURCE_ROOT; }

std::string gfc_program() {
  const char* const other = std::getenv("GFC_UNDER_TEST");
  return other != nullptr ? other : GFC_PROGRAM;
}

std::string c_compiler() { return GFC_C_COMPILER; }
std::string cxx_compiler() { return GFC_CXX_COMPILER; }

std::string library_folder() { return GFC_LIBRARY_FOLDER; }
std::string sanitiser_flags() { return GFC_SANITISER_FLAGS; }

bool is_runtime_built_for_release() { return GFC_IS_RELEASE && sanitiser_flags().empty(); }
bool is_gfc_sanitised() { return !sanitiser_flags().empty() || gfc_program() != GFC_PROGRAM; }

std::string memory_cap(std::string_view ulimit_arguments) {
  return is_gfc_sanitised() ? "true" : "ulimit " + std::string(ulimit_arguments);
}

}  // namespace gfc::test
