"""`make bench`: the real process under load, beside the stand-in. See docs/measurements.md."""
