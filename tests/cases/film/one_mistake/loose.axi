# No tracks.
