LOOP a  #~ film/missing-netlist
TRACK FROM b 0 1 "" "" 0 0 0 0 0 0  #~ film/track-from `b` choices A and B
