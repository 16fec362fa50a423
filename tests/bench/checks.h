#pragma once

#include <cstddef>
#include <cstdint>

/// `gfc check` on that many bytes of every shape of workload.
namespace gfc::bench {

/// Against gcc on as much C.
void bench_checks(std::size_t bytes, std::uint32_t rounds);
/// Against a tenth as much.
void bench_scaling(std::size_t bytes, std::uint32_t rounds);
/// Against the size of the sources.
void bench_memory(std::size_t bytes);
/// Writes each workload in a folder of its own, for a profiler.
void write_workloads(std::size_t bytes, const char* folder);

}  // namespace gfc::bench
