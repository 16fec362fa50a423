#include "support/os/process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <dlfcn.h>
#include <fcntl.h>
#include <gnu/lib-names.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gfc::os {
namespace {

volatile std::sig_atomic_t has_been_interrupted = 0;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::string read_to_end(int descriptor) {
  std::string bytes;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(descriptor, buffer.data(), buffer.size())) != 0;) {
    if (count > 0) bytes.append(buffer.data(), count);
    if (count < 0 && errno != EINTR) break;
  }
  return bytes;
}

}  // namespace

std::vector<std::string> environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  return variables;
}

std::string output_of(std::vector<std::string> arguments, std::vector<std::string> variables, Channel channel) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return "";
  const auto [from_child, to_parent] = ends;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, to_parent, static_cast<int>(channel));
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, channel == Channel::output ? STDERR_FILENO : STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  pid_t child = 0;
  const bool has_started = posix_spawnp(&child, arguments.front().c_str(), &actions, nullptr,
                                        pointers_to(arguments).data(), pointers_to(variables).data()) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(to_parent);
  std::string output = read_to_end(from_child);
  close(from_child);
  if (!has_started) return "";
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return output;
}

bool is_running(int process) { return kill(process, 0) == 0 || errno == EPERM; }

std::optional<Path> make_temporary_folder(std::string_view prefix) {
  std::error_code error;
  std::string name = std::filesystem::temp_directory_path(error) / prefix += "XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr) return std::nullopt;
  return name;
}

std::optional<std::size_t> address_space_limit() {
  rlimit addresses{};
  if (getrlimit(RLIMIT_AS, &addresses) != 0 || addresses.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return addresses.rlim_cur;
}

void free_memory_eagerly() { mallopt(M_MXFAST, 0); }

void ignore_write_signals() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void catch_interruption() {
  struct sigaction action{};
  action.sa_handler = [](int) { has_been_interrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool is_interrupted() { return has_been_interrupted != 0; }

void* shared_unwinder_function(const char* name) {
  static void* const library = dlopen(LIBGCC_S_SO, RTLD_NOW);
  return library != nullptr ? dlsym(library, name) : nullptr;
}

}  // namespace gfc::os
