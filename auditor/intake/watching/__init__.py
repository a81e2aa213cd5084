"""Logs that arrive by themselves. Nothing of a table is stored until the organiser confirms it as the league's."""
