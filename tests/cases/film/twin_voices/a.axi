SHOT a  #~ film/missing-netlist
TRACK
0 1 "hi.wav" "" 0 0 0 0 0 0  #~ film/ambiguous-voice could be `HI.wav` or `Hi.wav`
2 3 "Hi.wav" "" 0 0 0 0 0 0
