#include "fuzz/targets.h"

#include <array>
#include <stdexcept>

#include "agree/generator.h"
#include "fuzz/bundles.h"

namespace gfc::test::fuzz {
namespace {

std::vector<std::string> monsters() {
  constexpr std::uint32_t generated_programs = 20;
  std::vector<std::string> seeds = bundles_with(".sbl");
  for (std::uint32_t seed = 0; seed < generated_programs; ++seed) seeds.push_back(generate_program(seed));
  return seeds;
}

using Input = std::string_view;

constexpr std::array targets{
    Target{"axi", [](Input input) { attempt_sources(input, ".axi"); }, [] { return bundles_with(".axi"); }, true},
    Target{"mlf", [](Input input) { attempt_sources(input, ".mlf"); }, [] { return bundles_with(".mlf"); }, true},
    Target{"sif", [](Input input) { attempt_sources(input, ".sif"); }, [] { return bundles_with(".sif"); }, true},
    Target{"movie", [](Input input) { attempt_sources(input, ".movie"); }, [] { return bundles_with(".movie"); }, true},
    Target{"sba", [](Input input) { attempt_sources(input, ".sba"); }, [] { return bundles_with(".sba"); }, true},
    Target{"sbl", [](Input input) { attempt_sources(input, ".sbl"); }, monsters, true},
    Target{"playlist", attempt_playlist, [] { return built_examples(".ply"); }, false},
    Target{"aux", attempt_aux, [] { return built_examples(".aux"); }, false},
    Target{"viewer", attempt_viewer, saved_viewers, false},
    Target{"tagged_viewer", attempt_tagged_viewer, tagged_viewers, false},
    Target{"catalogue", attempt_catalogue, [] { return built_examples(".cat"); }, false},
    Target{"po", attempt_po, translations, true},
    Target{"voc", attempt_voc, voc_files, false},
    Target{"scene", attempt_scene, [] { return built_examples(".scene"); }, false},
    Target{"keys", attempt_keys, [] { return built_examples(".keys"); }, false},
    Target{"monster", attempt_monster_save, monster_saves, false},
    Target{"struct", attempt_struct, saved_structs, false},
    Target{"world", attempt_world_save, world_saves, false},
    Target{"bytecode", attempt_bytecode, programs_in_bytecode, false},
    Target{"dictionary", attempt_dictionary, dictionaries_in_bytecode, false},
    Target{"recording", attempt_recording, recordings, false},
    Target{"map", attempt_map, maps, true},
    Target{"outputs", attempt_output_list, output_lists, true},
    Target{"cache", attempt_cache_entry, cache_entries, false},
    Target{"server", attempt_messages, conversations, true},
    Target{"adapter", attempt_debugging, debugging_sessions, true},
};

}  // namespace

std::span<const Target> all_targets() { return targets; }

void require(bool is_kept, std::string_view promise) {
  if (!is_kept) throw std::logic_error("a broken promise: " + std::string(promise));
}

}  // namespace gfc::test::fuzz
