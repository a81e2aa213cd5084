"""Pages: the night's report, the replayer and the static site."""
