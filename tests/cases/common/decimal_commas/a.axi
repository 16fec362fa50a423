SHOT a  #~ film/missing-netlist
TRACK
0 70,5 "" "" 0 0 0 0 0 0   #~ film/syntax the comma in `70,5` is no decimal point
