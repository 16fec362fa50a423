#include "installation.h"

namespace gfc::test {

Path package_folder() { return GFC_PACKAGE_FOLDER; }

std::vector<std::string> monsters_c_api() {
  // GCC lists the prototypes of a file, each after a comment with its place.
  return lines_of(Scratch()
                      .shell(formatted(R"(cc -fsyntax-only -aux-info listed -I'{0}' '{0}/gfc/monsters.h' &&
    {{ grep -oP '/monsters\.h:.*?\K\w+(?= \()' listed; printf 'sbl_%s\n' print send spawn_monster find_monster; }} | sort)",
                                       (source_root() / "runtime/include").string()))
                      .out);
}

void Installation::SetUp() {
  const Finished search = as_user("hash " + tools());
  if (search.status != 0 && std::getenv("GFC_REQUIRE_TOOLS") == nullptr) GTEST_SKIP() << search.err;
  copy(package_folder() / "unpacked/gfc-" GFC_VERSION "-linux-x86_64", prefix(),
       std::filesystem::copy_options::recursive);
}

Finished Installation::as_user(const std::string& script) const {
  return run_process({"env", "-i", "PATH=/usr/bin:/bin", "HOME=" + path().string(), "GFC=" + prefix().string(), "bash",
                      "-eo", "pipefail", "-c", script},
                     path());
}

std::string Installation::output_of(const std::string& script) const {
  const Finished run = as_user("exec 2>&1\n" + script);
  if (run.status != 0) throw std::runtime_error(formatted("this failed:\n{}\n{}", script, run.out));
  return run.out;
}

}  // namespace gfc::test
