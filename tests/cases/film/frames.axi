SHOT a  #~ film/missing-netlist
TRACK
  50 90 "" "" 0 0 0 0 0 0   #~ film/overlapping-frames `50 90` lasts until frame 100
  0 100 "" "" 0 0 0 0 0 0
  95 120 "" "" 0 0 0 0 0 0  #~ film/overlapping-frames `95 120`
  120 130 "" "" 0 0 0 0 0 0
TRACK
  0 100 "" "" 0 0 0 0 0 0
LOOP e
TRACK 0 1 "" "" 0 0 0 0 0 0
TRACK 0 1 "" "" 0 0 0 0 0 0
TRACK 0 1 "" "" 0 0 0 0 0 0  #~ film/unused-track `TRACK` none for its default
HYPER b 10 19 "Go" 10       #~ film/unwinnable-hyper `10` at least 21 frames
HYPER f 0 24 "Go" 12
HYPER c 10 19 "Go" 11       #~ film/unwinnable-hyper `11` 11 clicks within 10 frames
HYPER d 0 4294967295 "Go" 65535
