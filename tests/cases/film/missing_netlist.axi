SHOT gate  #~ film/missing-netlist there is no `missing_netlist.net`
