0 10 "" "early" 0 0 0 0 0 0       #~ film/syntax none has begun  #~ film/missing-netlist
SHOT a
TRACK
  0 10 "" "short" 0 0 0 0 0       #~ film/syntax the points
  0 10 voice.voc "x" 0 0 0 0 0 0  #~ film/syntax `voice.voc` a string in quotes
  0 10 "" "open 0 0 0 0 0 0       #~ film/syntax no closing quote
  0 10 "" "x" 0 1.5 0 0 0 0       #~ film/syntax `1.5` another score
SHOOT b                           #~ film/syntax `SHOOT` did you mean `SHOT`
TRACK
  0 10 "" "belongs to b" 0 0 0 0 0 0
SHOT c
  0 10 "" "x" 0 0 0 0 0 0         #~ film/syntax `0 10 "" "x" 0 0 0 0 0 0` needs a `TRACK`
SHOT d
  1 2 3 4 5                       #~ film/syntax has profiles
HYPER e 1 2 "Go"                  #~ film/syntax number of clicks
SHOT track
TRACK FROM                        #~ film/syntax a tag
  0 10 "" "x" 0 0 0 0 0 0
