# The Dark Lighthouse. lighthouse.kicad_sch is its drawing, and lighthouse.net is exported from that.
# A segment: first and last frame, voice file, subtitle, and what it adds to the traits that gfc.toml names.
# ../art/film/make.sh makes the clips and the voices.
#
# gfc: test --choices a,b,hit => films[-1].tag == "KIPPERS1"
# gfc: test --choices default,a,b,a,b => films[-1].tag == "KITTENS1"
# gfc: test --choices default,a,a,a,b,hit => films[-1].tag == "SWIM1"
# gfc: test --choices b,miss,b,hit,default,default,default => films[-1].tag == "WRECK1"

TITLE "The Dark Lighthouse"

SHOT landing1
VIDEO "clips/landing1.mp4"
TRACK
    0  70 "voices/landing_a.mp3" "Midnight, and the lamp is out."
   80 150 "voices/landing_b.mp3" "Somewhere in the rain, a ship rings her bell."

LEADIN hall1
VIDEO "clips/hall1.mp4"
TRACK FROM landing1
    0  40 "voices/hall_a.mp3"    "You shoulder the door open."
TRACK FROM tumble1
    0  55 "voices/hall_b.mp3"    "The hall again, upside down."
TRACK
    0  40 "voices/hall_c.mp3"    "Back in the hall."

# Skipped for whoever comes back by the same way twice.
SHOT portraits1
VIDEO "clips/portraits1.mp4"
TRACK
    0  90 "voices/portraits.mp3" "Nine dead keepers frown from their frames."

SHOT nearer1
VIDEO "clips/nearer1.mp4"
TRACK
    0  60 "voices/nearer.mp3"    "The bell is much nearer now."

LOOP ask1
VIDEO "clips/ask1.mp4"
CHOICES "Search the cellar" "Climb the stairs"
TRACK
   10  80 "voices/ask_a.mp3"     "Down to the cellar. Lamps need oil."                careful+10
TRACK
   10  80 "voices/ask_b.mp3"     "Up the stairs, and quickly!"                        bold+10

SHOT listen1
VIDEO "clips/listen1.mp4"
TRACK
    0 105 "voices/listen.mp3"    "You stand still. Above, claws. Below, a mew."       curious+30 points+5

LEADOUT cellar1
VIDEO "clips/cellar1.mp4"
TRACK
    0  75 "voices/cellar.mp3"    "Thirteen wet steps, and the smell of tar."

# Each find is made once. A curious viewer comes on the crate first.
BURN search1
  careful+20  # the shelf
  curious+30  # the crate

SHOT shelf1
VIDEO "clips/shelf1.mp4"
TRACK
   20  90 "voices/shelf.mp3"     "One can of oil, and it sloshes."                    careful+10 points+25

LOOP crate1
VIDEO "clips/crate1.mp4"
CHOICES "Try the bottle" "Open the lid"
TRACK
   10  95 "voices/crate_a.mp3"   "A smugglers' crate. Try the bottle on top."         bold+20
TRACK
   10  95 "voices/crate_b.mp3"   "A smugglers' crate. Prise up the lid that mews."    kind+20

SHOT rum1
VIDEO "clips/rum1.mp4"
TRACK
    0  70 "voices/rum.mp3"       "Rum. You feel you could fight the sea."             bold+20 careful-10 stubborn+10 points+5

SHOT cat1
VIDEO "clips/cat1.mp4"
TRACK
    0  90 "voices/cat.mp3"       "A very round cat steps out, and adopts you."        kind+30 points+25

SHOT bare1
VIDEO "clips/bare1.mp4"
TRACK
    0  80 "voices/bare.mp3"      "Nothing is left down here but your footprints."     stubborn+10

HYPER stairs1 40 160 "Crabs on every step. Run!" 12
VIDEO "clips/stairs1.mp4"

SHOT tumble1
VIDEO "clips/tumble1.mp4"
TRACK
    0  70 "voices/tumble.mp3"    "A hundred steps, and you meet them all."            stubborn+10 points-10

SHOT pounce1
VIDEO "clips/pounce1.mp4"
TRACK
    0  80 "voices/pounce.mp3"    "The cat looks at the crabs. The crabs leave."       points+25

SHOT dry1
VIDEO "clips/dry1.mp4"
TRACK
   15  80 "voices/dry.mp3"       "The wick is as dry as a biscuit. Down again."       stubborn+10

SHOT lit1
VIDEO "clips/lit1.mp4"
TRACK
   30 120 "voices/lit_a.mp3"     "The flame catches. The great lens turns."           points+100
  130 200 "voices/lit_b.mp3"     "And slowly, slowly, the ship comes about."

SWITCH temper1
  bold+40 stubborn+10
  careful+30
  careful+30 kind+50

SHOT swim1
VIDEO "clips/swim1.mp4"
ENDING "Breakfast at sea"
TRACK
    0 120 "voices/swim.mp3"      "At dawn you swim out and demand breakfast."         points+20

SHOT kippers1
VIDEO "clips/kippers1.mp4"
ENDING "Nothing to report"
TRACK
    0 120 "voices/kippers.mp3"   "At dawn you write in the log: Nothing to report."   points+20

SHOT kittens1
VIDEO "clips/kittens1.mp4"
ENDING "Five kittens"
TRACK
    0 120 "voices/kittens.mp3"   "At dawn there are five kittens in the log drawer."  points+50

# A lead-out, so that it is shown even to a viewer for whom the portraits were skipped.
LEADOUT wreck1
VIDEO "clips/wreck1.mp4"
ENDING "On the rocks"
TRACK
    0  90 "voices/wreck_a.mp3"   "A long, splintering groan. All hands wade ashore."  points-100
  100 160 "voices/wreck_b.mp3"   "The captain would like a word."
