# The night of the storm. night.net and night.xrf are its drawing.
# A segment: first and last frame, voice file, subtitle, five scores, points.
# The scores here are bold, careful, kind, curious and stubborn.

SHOT landing
TRACK
    0  70 "" "The lamp is out."                    0  0  0  0  0    0
   80 150 "" "And that is a ship's bell."          0  0 10  0  0    0

LOOP whichway
TRACK  # choice A
   10  60 "" "The cellar first. Lamps need oil."   0 20  0 10  0   10
TRACK  # choice B
   10  60 "" "No time. Up the stairs!"            20  0  0  0  0    0

LEADOUT cellar
TRACK
   20  90 "" "One can left, and it sloshes."       0 10  0  0  0   25

HYPER stairs 40 160 "Run past the crabs!" 12

SHOT tumble
TRACK
    0  50 "" "Ow. A hundred steps, all of them."  -5  0  0  0 10  -10

SHOT dry_wick
TRACK
   15  80 "" "Dry as a biscuit. Back down."        0  0  0  0 10    0

SHOT lamp_lit
TRACK
   30 200 "" "There. Come about, you beauty."     10 10 20  0  0  100
