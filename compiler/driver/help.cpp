#include "driver/help.h"

#include <array>

#include "base/text.h"

namespace gfc::driver {
namespace {

struct Command {
  std::string_view name;
  const char* summary;
  const char* examples;
};

constexpr auto commands = std::to_array<Command>({
    {"check", "Find mistakes in files and folders",
     "  gfc check                            this folder and below\n"
     "  gfc check scenes/din.sif             one file, with those that it belongs with\n"
     "  gfc check --format concise           a line each, for an editor\n"
     "  gfc check --fix                      mend misspellings and the like\n"
     "  gfc check --format github --deny-warnings"},
    {"build", "Check, then write what a game loads",
     "  gfc build game -o out                game/ai/guard.sbl gives out/ai/guard.o and .h\n"
     "  gfc build guard.sbl -o out --emit c  guard.c and .h, for any C compiler\n"
     "  gfc build words -o out               a dictionary gives words.o and .h\n"
     "  gfc build story.axi -o out           story.mlf, .aux, .ply and .map.json\n"
     "  gfc build din.sif intro.movie -o out din.scene, intro.keys and .gltf"},
    {"run", "Play a film, sample a movie, or JIT-run an .sbl or .sba",
     "  gfc run story.axi                    play a film, and ask at each choice\n"
     "  gfc run story.mlf --choices a,b,hit --rating 2\n"
     "  gfc run intro.movie --at 1.5         every stream's value at that time\n"
     "  gfc run intro.movie --format csv > frames.csv\n"
     "  gfc run guard.sbl --count 3 --ticks 50 --format json\n"
     "  gfc run guard.sbl --map cellar.map --trace\n"
     "  gfc run wave.sba --patient bow.sba   the timeline of two scripts on one stage"},
    {"test", "Run SBL's test blocks, and the `gfc: test` comments of other sources",
     "  gfc test                             this folder and below\n"
     "  gfc test guard.sbl --filter flees --trace\n"
     "  gfc test --format junit > report.xml"},
    {"animate", "Act out sentences with the characters and verbs of a dictionary",
     "  gfc animate 'The dragon ate the broccoli in the forest.' --dictionary words\n"
     "  gfc animate --file story.txt --dictionary words --format json\n"
     "  gfc animate --file story.txt -o story.html   watch it in a browser\n"
     "  gfc animate 'The robot danced.' --at 1.5     what is drawn at that time"},
    {"preview", "Write a page that shows or plays a source, and works offline",
     "  gfc preview story.axi -o story.html  the story's graph, to play through\n"
     "  gfc preview din.sif -o din.html --timeblock 110a\n"
     "  gfc preview guard.sbl -o fight.html --map cellar.map --ticks 1000"},
    {"fmt", "Tidy the indentation, spaces and columns of sources, in place",
     "  gfc fmt                              this folder and below\n"
     "  gfc fmt story.axi scenes\n"
     "  gfc fmt --check                      for CI: only name what would change"},
    {"dump", "Show the typed form of a source, or what a binary output holds",
     "  gfc dump story.axi --as dot          the story, for Graphviz\n"
     "  gfc dump out/story.ply --as mlf      a built film, as text again\n"
     "  gfc dump din.sif --as json --timeblock 110a --assume 'GetFlag(\"x\")=1'\n"
     "  gfc dump guard.sbl --as ir           then try flat, dot, llvm and asm"},
    {"explain", "Say why a diagnostic exists, with a wrong and a right example",
     "  gfc explain sif/unknown-key\n"
     "  gfc explain                          list every code"},
    {"new", "Write a small working source to start from, or a CI workflow",
     "  gfc new monster ai/guard             ai/guard.sbl, with a test\n"
     "  gfc new dictionary words             a folder with two characters and a verb\n"
     "  gfc new ci github                    .github/workflows/github.yml\n"
     "  gfc new ci gitlab                    .gitlab-ci.yml"},
    {"completions", "Print the script that completes gfc's arguments in a shell",
     "  gfc completions fish > ~/.config/fish/completions/gfc.fish\n"
     "  source <(gfc completions bash)"},
    {"mkmaster", "GameFilm: join a drawing and an AXI file into a master list",
     "  gfc mkmaster story.net story.xrf story.axi -o story.mlf"},
    {"mkaux", "GameFilm: write a master list's aux atoms", "  gfc mkaux story.mlf -o story.aux"},
    {"mktree", "GameFilm: write a master list's playlist", "  gfc mktree story.mlf -o story.ply"},
    {"lsp", "Be an editor's language server, on standard input and output",
     "  gfc lsp                              what an editor runs; docs/editors.md has the set-up"},
});

}  // namespace

Help program_help() {
  return {"Checks, builds and runs GameFilm (AXI, MLF), SIF, keyframe movies, .sba and SBL.",
          "Examples:\n"
          "  gfc new monster guard          write a small source to start from\n"
          "  gfc check                      check every source in this folder and below\n"
          "  gfc build game -o out          write what a game loads\n"
          "  gfc run game/guard.sbl         JIT-compile a monster and run it\n"
          "  gfc test                       run every source's tests\n"
          "  gfc animate 'The cat sang.'    act out a sentence with the dictionary in this folder\n"
          "  gfc preview hal.sif -o a.html  see a source in a browser\n"
          "  gfc build --help               more about one command\n\n"
          "Exit status: 0 done, 1 errors or a failed test, 2 wrong usage or a file that cannot be read or written."};
}

Help command_help(std::string_view name) {
  const Command& command = *find_named(commands, name);
  return {command.summary, std::string("Examples:\n") + command.examples};
}

}  // namespace gfc::driver
