#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gfc/sbl.h>

/// What the fuzzer tries, and the tests try again. docs/building.md says how to run it.
namespace gfc::test::fuzz {

struct Target {
  std::string_view name;
  /// Takes any bytes. It throws where gfc breaks a promise, and a sanitiser stops it where gfc breaks the language's.
  void (*attempt)(std::string_view input);
  /// Good inputs to start from, made of the project's own examples.
  std::vector<std::string> (*seeds)();
  bool is_text;
};

std::span<const Target> all_targets();

/// Throws std::logic_error unless the promise is kept.
void require(bool is_kept, std::string_view promise);

// sources.cpp. The input is a bundle, and `extension` that of the file that its first lines make if they have no name.
void attempt_sources(std::string_view input, std::string_view extension);

// adapter.cpp
void attempt_debugging(std::string_view input);
std::vector<std::string> debugging_sessions();

// binaries.cpp
void attempt_playlist(std::string_view input);
void attempt_aux(std::string_view input);
void attempt_catalogue(std::string_view input);
void attempt_viewer(std::string_view input);
void attempt_tagged_viewer(std::string_view input);
void attempt_scene(std::string_view input);
void attempt_keys(std::string_view input);
std::vector<std::string> saved_viewers();
std::vector<std::string> tagged_viewers();

// bytecode.cpp
void attempt_bytecode(std::string_view input);
void attempt_dictionary(std::string_view input);
std::vector<std::string> programs_in_bytecode();
std::vector<std::string> dictionaries_in_bytecode();

// cache_entries.cpp
void attempt_cache_entry(std::string_view input);
std::vector<std::string> cache_entries();

// film_files.cpp
void attempt_po(std::string_view input);
void attempt_voc(std::string_view input);
std::vector<std::string> translations();
std::vector<std::string> voc_files();

// maps.cpp
void attempt_map(std::string_view input);
std::vector<std::string> maps();

// output_list.cpp
void attempt_output_list(std::string_view input);
std::vector<std::string> output_lists();

// recordings.cpp
void attempt_recording(std::string_view input);
std::vector<std::string> recordings();

// saves.cpp
/// A program that keeps every sort of value across waits of every sort.
std::string keeper_source();
void require_sound_header(const sbl_type& type, const sbl_monster& monster);
void attempt_monster_save(std::string_view input);
void attempt_struct(std::string_view input);
void attempt_world_save(std::string_view input);
std::vector<std::string> monster_saves();
std::vector<std::string> saved_structs();
std::vector<std::string> world_saves();

// server.cpp
void attempt_messages(std::string_view input);
std::vector<std::string> conversations();

}  // namespace gfc::test::fuzz
