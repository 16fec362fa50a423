SHOT gate2        #~ film/unknown-tag `gate2` did you mean `GATE1`
