#include "checks.h"

#include <algorithm>
#include <cstdio>

#include "measure.h"
#include "support/format.h"
#include "workloads.h"

namespace gfc::bench {
namespace {

/// A workload on the disk.
struct Written {
  Written(const Shape& shape, std::size_t bytes) : workload(shape.generate(bytes)) { workload.write_in(folder); }

  Workload workload;
  test::Scratch folder;
};

}  // namespace

void bench_checks(std::size_t bytes, std::uint32_t rounds) {
  std::puts(formatted("checking {} bytes, against gcc -fsyntax-only on as much C", bytes).c_str());
  const test::Scratch of_peer;
  for (const Shape& shape : shapes()) {
    const Written written(shape, bytes);
    of_peer.write("peer.c", c_of_size(written.workload.source_bytes()));
    const auto peer = command_in(of_peer, {test::c_compiler(), "-fsyntax-only", "peer.c"});
    compare(shape.name, rounds, checking(written.folder, written.workload), peer, 1e3, "ms");
    // A film's three files are one unit, and a unit is for one thread.
    if (written.workload.files.size() > 3)
      compare("  on one thread", rounds, checking(written.folder, written.workload, {"-j", "1"}), peer, 1e3, "ms");
  }
}

void bench_scaling(std::size_t bytes, std::uint32_t rounds) {
  std::puts(formatted("checking {} bytes on one thread, against a tenth as much", bytes).c_str());
  for (const Shape& shape : shapes()) {
    const Written large(shape, bytes), small(shape, bytes / 10);
    compare(shape.name, rounds, checking(large.folder, large.workload, {"-j", "1"}),
            checking(small.folder, small.workload, {"-j", "1"}), 1e3, "ms");
  }
}

void bench_memory(std::size_t bytes) {
  const test::Scratch empty;
  empty.write("empty.movie", "");
  const auto peak_in = [](const test::Scratch& folder) {
    return static_cast<double>(peak_memory({test::gfc_program(), "check", "--format", "concise"}, folder));
  };
  const double idle = peak_in(empty);
  std::puts(formatted("the peak memory of a check, less {:.1f} MB for one of an empty file, against the sources' size",
                      idle / 1e6)
                .c_str());
  for (const Shape& shape : shapes()) {
    const Written written(shape, bytes);
    checking(written.folder, written.workload)();
    print_ratio(shape.name, (peak_in(written.folder) - idle) / 1e6,
                static_cast<double>(written.workload.source_bytes()) / 1e6, "MB");
  }
}

void write_workloads(std::size_t bytes, const char* folder) {
  for (const Shape& shape : shapes()) {
    std::string name(shape.name);
    std::erase(name, ',');
    std::ranges::replace(name, ' ', '_');
    create_directories(Path(folder) / name);
    copy(Written(shape, bytes).folder.path(), Path(folder) / name, std::filesystem::copy_options::recursive);
  }
}

}  // namespace gfc::bench
