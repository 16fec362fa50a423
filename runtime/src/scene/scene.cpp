#include <gfc/scene.h>
#include <gfc/versioned_file.h>

namespace gfc::runtime::scene {
namespace {

constexpr std::size_t word = 4;

std::vector<std::string> read_texts(AtomReader& in) {
  std::vector<std::string> texts(in.count(word));
  for (std::string& text : texts) text = in.text();
  return texts;
}

Value read_value(AtomReader& in) {
  switch (in.u16()) {
    case 0: return in.u32() != 0;
    case 1: return in.f64();
    case 2: return std::string(in.text());
    case 3: {
      std::vector<double> numbers(in.count(sizeof(double)));
      for (double& number : numbers) number = in.f64();
      return numbers;
    }
    case 4: return read_texts(in);
    default: in.fail(); return {};
  }
}

Entry read_entry(AtomReader in, std::string_view file) {
  Entry entry{.list = std::string(in.text()), .file = std::string(file)};
  entry.line = in.u32();
  entry.timeblocks = read_texts(in);
  while (!in.at_end()) {
    Field& field = entry.fields.emplace_back();
    field.key = in.text();
    field.is_default = in.u16() != 0;
    field.value = read_value(in);
  }
  return entry;
}

sheep::Condition read_condition(AtomReader in) {
  sheep::Condition condition;
  while (!in.at_end()) condition.push_back({static_cast<sheep::Op>(in.u32()), in.f64(), std::string(in.text())});
  if (!sheep::is_well_formed(condition)) in.fail();
  return condition;
}

File read_file(AtomReader& in) {
  in.checksum();
  File file{.name = std::string(in.text())};
  file.timeblocks = read_texts(in);
  while (!in.at_end()) {
    AtomReader atom = in.open(section_tag);
    Section& section = file.sections.emplace_back();
    section.name = atom.text();
    section.condition = read_condition(atom.open(condition_tag));
    while (!atom.at_end()) section.entries.push_back(read_entry(atom.open(entry_tag), file.name));
  }
  return file;
}

}  // namespace

std::optional<File> File::load(Bytes bytes, std::string& error) {
  return load_versioned(bytes, file_tag, format_version, read_file, error);
}

}  // namespace gfc::runtime::scene
