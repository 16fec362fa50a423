#pragma once

#include "support/editor.h"
#include "support/examples.h"
#include "testing.h"

namespace gfc::test {

using ::testing::Contains;
using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAre;
using Strings = std::vector<std::string>;

/// Some files on the disk, and an editor on them. One may have a `‸` for the cursor, and that one is open.
class Editing {
 public:
  explicit Editing(const Sources& files, const Json& capabilities = all_capabilities())
      : editor(write(files), capabilities) {
    if (!name.empty()) editor.open(name, folder.read(name));
  }

  Json ask(const std::string& method, const Json& more = Json::object()) {
    return editor.ask_at(method, name, cursor, more);
  }

  /// "file:line:text" for each location.
  Strings places(const std::string& method, const Json& more = Json::object()) {
    Strings shown;
    for (const Json& place : ask(method, more))
      shown.push_back(editor.show(place.value("uri", editor.uri(name)), place["range"]));
    return shown;
  }

  Scratch folder;
  std::string name;
  std::size_t cursor = 0;
  Editor editor;

 private:
  const Scratch& write(const Sources& files) {
    for (const auto& [file, text] : files) {
      if (text.find("‸") != std::string::npos) {
        name = file;
        cursor = text.find("‸");
      }
      folder.write(file, with_media(replaced(text, "‸", "")));
    }
    return folder;
  }
};

/// The value of one key in each element.
inline Strings column(const Json& list, const char* key) {
  Strings values;
  for (const Json& element : list) values.push_back(element.at(key));
  return values;
}

inline Sources operator+(Sources files, const Sources& more) {
  for (const auto& [name, text] : more) files[name] = text;
  return files;
}

/// A drawn film, without its AXI file: the start, the loop ASK1, the shots YES1 and NO1, the count TIMES1, and an end.
inline Sources drawing() {
  return {{"f.xrf", "Item Reference Part\n1 J1 JUMPER\n2 ASK1 LP\n3 YES1 SC\n4 NO1 SC\n5 TIMES1 CT\n6 J2 JUMPER\n"},
          {"f.net",
           ".REM a\nJ1 2 ASK1 1\n.REM b\nASK1 2 YES1 1\n.REM c\nASK1 3 ASK1 4 NO1 1\n.REM d\nYES1 2 NO1 2 TIMES1 1\n"
           ".REM e\nTIMES1 2 J2 1\n"}};
}

inline Sources location() {
  return {{"gfc.toml", "assets = [\"data\"]\n[sif]\ntimeblocks = [\"110a\", \"112p\", \"202a\"]\n"},
          {"data/deep/gabIdle.gas", ""},
          {"data/gab.mod", ""},
          {"din.sif", "[POSITIONS]\n// By the bar.\nTO_BAR, pos={1,2,3}, camera=WIDE\n[ROOM_CAMERAS]\nWIDE\n"},
          {"din112p.sif", "[POSITIONS]\nAT_NOON, heading=90\n"}};
}

inline Sources dictionary() {
  return {{"Metadata/cat.meta", "type = animal\n"}, {"Images/cat_body.png", "(a picture)\n"},
          {"Images/spark.png", "(a picture)\n"},    {"SFX/purr.wav", "(a sound)\n"},
          {"SFX/hop0.wav", "(a sound)\n"},          {"SFX/hop1.wav", "(a sound)\n"}};
}

}  // namespace gfc::test
