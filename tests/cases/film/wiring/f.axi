LOOP shot         #~ film/wrong-kind drawn as a shot
SHOT shoot        #~ film/unknown-tag `shoot` not in the drawing
