"""The editor of the league's own rules."""
