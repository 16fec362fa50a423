# The Dark Lighthouse. lighthouse.kicad_sch is its drawing, and lighthouse.net is exported from that.
# A segment: first and last frame, voice file, subtitle, five scores, points.
# The scores here are bold, careful, kind, curious and stubborn.

SHOT landing1
TRACK
    0  70 "" "Midnight, and the lamp is out."                      0   0  0  0  0     0
   80 150 "" "Somewhere in the rain, a ship rings her bell."       0   0  0  0  0     0

LEADIN hall1
TRACK FROM landing1
    0  40 "" "You shoulder the door open."                         0   0  0  0  0     0
TRACK FROM tumble1
    0  40 "" "The hall again, upside down."                        0   0  0  0  0     0
TRACK
    0  40 "" "Back in the hall."                                   0   0  0  0  0     0

# Skipped for whoever comes back by the same way twice.
SHOT portraits1
TRACK
    0  90 "" "Nine dead keepers frown from their frames."          0   0  0  0  0     0

SHOT nearer1
TRACK
    0  60 "" "The bell is much nearer now."                        0   0  0  0  0     0

LOOP ask1
TRACK
   10  60 "" "Down to the cellar. Lamps need oil."                 0  10  0  0  0     0
TRACK
   10  60 "" "Up the stairs, and quickly!"                        10   0  0  0  0     0

SHOT listen1
TRACK
    0  80 "" "You stand still. Above, claws. Below, a mew."        0   0  0 30  0     5

LEADOUT cellar1
TRACK
    0  50 "" "Thirteen wet steps, and the smell of tar."           0   0  0  0  0     0

# Each find is made once. A curious viewer comes on the crate first.
BURN search1
   0 20  0  0  0  # the shelf
   0  0  0 30  0  # the crate

SHOT shelf1
TRACK
   20  90 "" "One can of oil, and it sloshes."                     0  10  0  0  0    25

LOOP crate1
TRACK
   10  60 "" "A smugglers' crate. Try the bottle on top."         20   0  0  0  0     0
TRACK
   10  60 "" "A smugglers' crate. Prise up the lid that mews."     0   0 20  0  0     0

SHOT rum1
TRACK
    0  70 "" "Rum. You feel you could fight the sea."             20 -10  0  0 10     5

SHOT cat1
TRACK
    0  90 "" "A very round cat steps out, and adopts you."         0   0 30  0  0    25

SHOT bare1
TRACK
    0  50 "" "Nothing is left down here but your footprints."      0   0  0  0 10     0

HYPER stairs1 40 160 "Crabs on every step. Run!" 12

SHOT tumble1
TRACK
    0  50 "" "A hundred steps, and you meet them all."             0   0  0  0 10   -10

SHOT pounce1
TRACK
    0  80 "" "The cat looks at the crabs. The crabs leave."        0   0  0  0  0    25

SHOT dry1
TRACK
   15  80 "" "The wick is as dry as a biscuit. Down again."        0   0  0  0 10     0

SHOT lit1
TRACK
   30 120 "" "The flame catches. The great lens turns."            0   0  0  0  0   100
  130 200 "" "And slowly, slowly, the ship comes about."           0   0  0  0  0     0

SWITCH temper1
  40  0  0  0 10  # bold
   0 30  0  0  0  # careful
   0 30 50  0  0  # kind

SHOT swim1
TRACK
    0 120 "" "At dawn you swim out and demand breakfast."          0   0  0  0  0    20

SHOT kippers1
TRACK
    0 120 "" "At dawn you write in the log: Nothing to report."    0   0  0  0  0    20

SHOT kittens1
TRACK
    0 120 "" "At dawn there are five kittens in the log drawer."   0   0  0  0  0    50

SHOT wreck1
TRACK
    0  90 "" "A long, splintering groan. All hands wade ashore."   0   0  0  0  0  -100
  100 160 "" "The captain would like a word."                      0   0  0  0  0     0
