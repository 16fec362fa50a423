#include "support/scratch.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace gfc::test {

namespace fs = std::filesystem;

std::string read_file(const Path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::vector<std::string> files_under(const Path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(folder));
  }
  std::ranges::sort(names);
  return names;
}

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "gfc-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = fs::canonical(name);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Path Scratch::write(const Path& name, std::string_view bytes) const {
  Path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

void Scratch::copy_in(const Path& folder, const Path& name) const {
  for (const std::string& file : files_under(folder)) write(name / file, read_file(folder / file));
}

Finished Scratch::gfc(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), gfc_program());
  return run_process(arguments, path_);
}

Finished Scratch::shell(const std::string& command) const {
  const std::string set_up =
      R"(PATH="$1:$PATH" CC=$2 CXX=$3 installed=(-I"$4" -L"$5" -Wl,-rpath,"$5" -static-libstdc++ $6)
    compile() { if [[ $* == *-lgfc* ]]; then "$@" "${installed[@]}"; else "$@"; fi; }
    cc() { compile "$CC" "$@"; }; c++() { compile "$CXX" "$@"; }; )";
  return run_process({"bash", "-c", set_up + command, "bash", Path(gfc_program()).parent_path(), c_compiler(),
                      cxx_compiler(), source_root() / "runtime/include", library_folder(), sanitiser_flags()},
                     path_);
}

}  // namespace gfc::test
