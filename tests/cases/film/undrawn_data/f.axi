SWITCH mood 1 0 0 0 0   #~ film/profile-count `mood` has 2 links
