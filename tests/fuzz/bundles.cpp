#include "fuzz/bundles.h"

#include <algorithm>

#include "support/examples.h"
#include "support/text.h"

namespace gfc::test::fuzz {
namespace {

constexpr std::string_view header = "=== ";
/// A larger seed would take most of the time.
constexpr std::size_t largest_bundle = 40'000;
constexpr std::size_t largest_dictionary = 4'000;

/// A file's name has a dot and a folder's has none, so that neither can be in the other's way.
bool is_plain_name(std::string_view name) {
  constexpr std::size_t longest = 60;
  const auto is_plain = [](char c) { return is_in_name(c) || c == '.' || c == '/'; };
  const std::size_t dot = name.find('.');
  return name.size() <= longest && std::ranges::all_of(name, is_plain) && !name.starts_with('/') &&
         dot != std::string_view::npos && name.find('/', dot) == std::string_view::npos && !name.ends_with('.');
}

/// Without the markers of a file test, and with a word in place of a picture or a sound.
std::string seed_text(const Path& file) {
  const std::string extension = extension_of(file), bytes = read_file(file);
  if (bytes.find('\0') != std::string::npos) return extension == ".wav" ? "(a sound)\n" : "(a picture)\n";
  std::string text;
  for (const std::string& line : lines_of(bytes))
    text += line.substr(0, std::min(line.find("#~ "), line.find("//~ "))) + '\n';
  return text;
}

bool goes_with(const Path& file, const Path& other, const std::string& text) {
  const std::string stem = lower_case(file.stem().string()), other_stem = lower_case(other.stem().string());
  const bool is_of_location = extension_of(other) == ".sif" && other_stem.substr(0, 3) == stem.substr(0, 3);
  const bool is_named = extension_of(file) == ".sbl" && text.find(other.stem().string()) != std::string::npos;
  return other.filename() == "gfc.toml" || is_of_location || is_named ||
         (other_stem == stem && !extension_of(other).starts_with(".kicad"));
}

/// A dictionary's script takes the whole dictionary along, if that is small.
std::string bundle_for(const Path& file) {
  const bool is_in_dictionary = file.parent_path().filename() == "Actions";
  const Path folder = is_in_dictionary ? file.parent_path().parent_path() : file.parent_path();
  const std::string text = seed_text(file);
  std::string bundle = formatted("{}{}\n{}", header, file.lexically_relative(folder).string(), text);
  for (const std::string& name : files_under(folder)) {
    if (folder / name != file && is_plain_name(name) && (is_in_dictionary || goes_with(file, name, text)))
      bundle += formatted("{}{}\n{}", header, name, seed_text(folder / name));
  }
  return bundle.size() > largest_dictionary && is_in_dictionary ? text : bundle;
}

}  // namespace

std::vector<BundledFile> unbundled(std::string_view bundle, const std::string& first_name) {
  std::vector<BundledFile> files{{first_name}};
  while (!bundle.empty()) {
    const std::size_t end = std::min(bundle.find('\n'), bundle.size() - 1);
    const std::string_view name = bundle.starts_with(header) ? bundle.substr(header.size(), end - header.size()) : "";
    if (is_plain_name(name)) {
      files.push_back({std::string(name)});
    } else {
      files.back().text += bundle.substr(0, end + 1);
    }
    bundle.remove_prefix(end + 1);
  }
  if (files.size() > 1 && files.front().text.empty()) files.erase(files.begin());
  return files;
}

std::vector<std::string> bundles_with(std::string_view extension) {
  std::vector<std::string> bundles;
  for (const char* place : {"examples", "compiler/registry/templates", "tests/cases", "tests/bench/monsters"}) {
    for (const std::string& name : files_under(source_root() / place)) {
      if (extension_of(name) != extension || !is_plain_name(name)) continue;
      std::string bundle = bundle_for(source_root() / place / name);
      if (bundle.size() <= largest_bundle) bundles.push_back(std::move(bundle));
    }
  }
  return bundles;
}

std::vector<std::string> built_examples(std::string_view extension) {
  const Scratch folder;
  const Path examples = source_root() / "examples";
  folder.gfc({"build", examples / "film", examples / "scenes", examples / "movies", "-o", "."});
  folder.copy_in(source_root() / "tests/formats", "released");
  std::vector<std::string> files;
  for (const std::string& name : files_under(folder.path())) {
    if (extension_of(name) == extension) files.push_back(folder.read(name));
  }
  return files;
}

}  // namespace gfc::test::fuzz
