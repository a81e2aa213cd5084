"""The questions of the Live page, which are answered by taps."""
