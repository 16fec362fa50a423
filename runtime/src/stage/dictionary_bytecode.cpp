// Loads scripts and dictionaries from bytecode. It is alone in its file, so that a game which links its dictionary
// leaves the virtual machine out.

#include <algorithm>
#include <cmath>

#include <gfc/detail/bytecode_reader.h>
#include <gfc/detail/loaded_code.h>
#include <gfc/stage.h>

namespace gfc::runtime::sba {
namespace {

using bytecode::Dictionary;
using Arguments = const sbl_argument*;

constexpr std::array<sbl_extern, 5> script_externs{{
    {"sba_begin", "fn(text, int) -> nothing", nullptr,
     [](void*, void* host, sbl_monster* self, Arguments in, sbl_argument*) {
       sba_begin(host, self, in[0].text, in[1].integer);
     }},
    {"sba_feel", "fn(text) -> nothing", nullptr,
     [](void*, void* host, sbl_monster* self, Arguments in, sbl_argument*) { sba_feel(host, self, in[0].text); }},
    {"sba_sound", "fn(text, int) -> nothing", nullptr,
     [](void*, void* host, sbl_monster* self, Arguments in, sbl_argument*) {
       sba_sound(host, self, in[0].text, in[1].integer);
     }},
    {"sba_arrive", "fn() -> nothing", nullptr,
     [](void*, void* host, sbl_monster* self, Arguments, sbl_argument*) { sba_arrive(host, self); }},
    {"sba_has_met", "fn() -> bool", nullptr,
     [](void*, void* host, sbl_monster* self, Arguments, sbl_argument* out) {
       out->boolean = sba_has_met(host, self);
     }},
}};

/// A script calls nothing of the host's but its externs.
bool keeps_to_the_stage(const bytecode::Routine& routine) {
  return std::ranges::none_of(routine.code, [](const bytecode::Instruction& each) {
    return is_for_host(each.op) && each.op != bytecode::Op::call_extern;
  });
}

std::shared_ptr<bytecode::LoadedCode> load_scripts(Bytes bytes, bool is_dictionary, std::string& error) {
  std::optional<bytecode::File> file = bytecode::read_file(bytes, error);
  if (!file) return nullptr;
  bytecode::Host host;
  if (file->kinds.empty() || !file->kinds.front().schema.empty()) {
    error = "this is the bytecode of monsters, which sbl_program_load takes";
  } else if (file->dictionary.empty() == is_dictionary) {
    error = is_dictionary ? "this is the bytecode of one script, which load_script takes"
                          : "this is the bytecode of a dictionary, which load_dictionary takes";
  } else if (!std::ranges::all_of(file->routines, keeps_to_the_stage)) {
    error = "the file is damaged in its scripts";
  } else {
    error = link(*file, {SBL_PROGRAM_VERSION, script_externs.size(), script_externs.data()}, host);
  }
  if (!error.empty()) return nullptr;
  // The stage needs no plain entry points, so these leave the pool to monsters.
  return std::make_shared<bytecode::LoadedCode>(std::move(*file), std::move(host), bytecode::EntryPool());
}

/// The game will open it, so it must not lead out of the dictionary's folder on any system.
bool is_path_within(std::string_view path) {
  if (path.substr(0, path.find('/')).find(':') != std::string_view::npos) return false;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = path.find_first_of("/\\", start);
    const std::string_view part = path.substr(start, end - start);
    if (part.substr(0, part.find('\0')).find_first_not_of(". ") == std::string_view::npos) return false;
  }
  return true;
}

/// An sba_dictionary, with all that it points to.
class LoadedDictionary {
 public:
  explicit LoadedDictionary(std::shared_ptr<bytecode::LoadedCode> code) : code_(std::move(code)) {
    is_sound_ = bytecode::Reader::read_all(code_->file().dictionary, stored_) &&
                stored_.scripts.size() + 1 == code_->types().size();
    if (!is_sound_) return;
    for (const Dictionary::Character& character : stored_.characters) add(character);
    for (const auto& [action, role, variant, path] : stored_.scripts) {
      scripts_.push_back({action.c_str(), below(2, role), below(SBA_LEVELS, variant), required(path_of(path)),
                          &code_->types()[scripts_.size()]});
    }
    for (const auto& [name, image, sound] : stored_.backgrounds)
      backgrounds_.push_back({name.c_str(), image_of(image), path_of(sound)});
    for (const Dictionary::Image& image : stored_.pictures) required(pictures_.emplace_back(image_of(image)).path);
    for (const std::string& sound : stored_.sounds) sounds_.push_back(required(path_of(sound)));
    const auto count_of = [](const auto& all) { return static_cast<std::uint32_t>(all.size()); };
    whole_ = {SBA_DICTIONARY_VERSION, characters_.data(),  count_of(characters_),  scripts_.data(),
              count_of(scripts_),     backgrounds_.data(), count_of(backgrounds_), pictures_.data(),
              count_of(pictures_),    sounds_.data(),      count_of(sounds_),      &code_->types().back()};
  }

  /// Null if it is damaged.
  const sba_dictionary* get() const { return is_sound_ ? &whole_ : nullptr; }

 private:
  void require(bool holds) { is_sound_ = is_sound_ && holds; }

  std::uint32_t below(std::uint32_t limit, std::uint32_t value) {
    require(value < limit);
    return value;
  }

  const char* required(const char* path) {
    require(path != nullptr);
    return path;
  }

  const char* path_of(const std::string& path) {
    require(path.empty() || is_path_within(path));
    return path.empty() ? nullptr : path.c_str();
  }

  sba_image image_of(const Dictionary::Image& image) { return {path_of(image.path), image.width, image.height}; }

  void add(const Dictionary::Character& stored) {
    sba_character& character = characters_.emplace_back();
    character.name = stored.name.c_str();
    character.type = static_cast<std::int32_t>(below(SBA_MINERAL + 1, stored.type));
    for (std::size_t i = 0; i < stored.traits.size(); ++i)
      character.traits[i] = static_cast<std::int32_t>(below(SBA_LEVELS, stored.traits[i]));
    for (std::size_t i = 0; i < stored.parts.size(); ++i) {
      const auto& [image, left, top, pivot_x, pivot_y] = stored.parts[i];
      character.parts[i] = {image_of(image), left, top, pivot_x, pivot_y};
    }
  }

  std::shared_ptr<bytecode::LoadedCode> code_;
  Dictionary stored_;
  bool is_sound_ = false;
  std::vector<sba_character> characters_;
  std::vector<sba_script> scripts_;
  std::vector<sba_background> backgrounds_;
  std::vector<sba_image> pictures_;
  std::vector<const char*> sounds_;
  sba_dictionary whole_{};
};

}  // namespace

std::shared_ptr<const sba_dictionary> load_dictionary(Bytes bytes, std::string& error) {
  std::shared_ptr<bytecode::LoadedCode> code = load_scripts(bytes, true, error);
  if (code == nullptr) return nullptr;
  const auto loaded = std::make_shared<LoadedDictionary>(std::move(code));
  if (loaded->get() != nullptr) return {loaded, loaded->get()};
  error = "the file is damaged in its dictionary";
  return nullptr;
}

std::shared_ptr<const sbl_type> load_script(Bytes bytes, std::string& error) {
  const std::shared_ptr<bytecode::LoadedCode> code = load_scripts(bytes, false, error);
  return {code, code != nullptr ? code->types().data() : nullptr};
}

}  // namespace gfc::runtime::sba
