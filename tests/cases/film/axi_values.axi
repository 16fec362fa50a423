SHOT a  #~ film/missing-netlist
TRACK
  010 4294967295 "" "# “Well…” – fine" -32768 32767 +1 0 0 0
  0 4294967296 "" "x" 0 0 0 0 0 0     #~ film/out-of-range `4294967296` a frame
  -1 5 "" "x" 0 0 0 0 0 0             #~ film/out-of-range `-1`
  0 5 "" "x" 0 32768 0 0 0 -32769     #~ film/out-of-range `32768` a score #~ film/out-of-range `-32769` the points
  0 5 "" "x" 0 0 0 0 0 99999999999999999999999  #~ film/out-of-range
  9 5 "" "x" 0 0 0 0 0 0              #~ film/reversed-frames `9 5`
  0 5 "gone.voc" "Café" 0 0 0 0 0 0   #~ film/missing-voice `"gone.voc"`
TRACK                                 #~ film/missing-data no segments
HYPER b 9 5 "Go" 65536                #~ film/reversed-frames #~ film/out-of-range `65536`
LOOP A                                #~ film/duplicate-tag `A`
CHANGEDISK c 70000                    #~ film/out-of-range
TRACK 0 5 "" "x" 0 0 0 0 0 0          #~ film/wrong-kind only a film has tracks
