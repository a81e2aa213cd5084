"""Runs a hand's events through the engine. The checks, the store and the replayer all read this one replay."""
