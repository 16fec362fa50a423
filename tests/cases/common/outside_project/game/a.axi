SHOT a  #~ film/missing-netlist
TRACK
0 1 "../key.voc" "" 0 0 0 0 0 0  #~ gfc/outside-project `"../key.voc"` put a gfc.toml
