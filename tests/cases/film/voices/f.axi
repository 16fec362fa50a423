SHOT a  #~ film/missing-netlist
TRACK
  0 1 "notes.voc" "" 0 0 0 0 0 0    #~ film/not-sound `"notes.voc"` is not VOC, WAV
  1 2 "pointer.voc" "" 0 0 0 0 0 0  #~ film/not-sound Git LFS
  2 3 "empty.voc" "" 0 0 0 0 0 0    #~ film/not-sound is empty
  3 4 "header.wav" "" 0 0 0 0 0 0   #~ film/not-sound ends before any sound
