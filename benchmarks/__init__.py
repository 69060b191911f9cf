"""`make bench`: the real process against the loopback stand-in, as ratios from one run."""
