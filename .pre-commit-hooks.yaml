# Hooks for pre-commit, which run the gfc on PATH. They take no file names: gfc reads any file that is named, even
# another program's or an excluded one, and a removed module or voice file can break sources that have not changed.
# Without `stages` they would also run after each checkout and for each commit message. The stages go by their older
# names, which every version takes: Debian 12's pre-commit knows no others.
- id: gfc-check
  name: gfc check
  description: Finds mistakes in the game's sources.
  entry: gfc check
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]

- id: gfc-fmt
  name: gfc fmt
  description: Formats the game's sources.
  entry: gfc fmt
  language: system
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, push, manual]
