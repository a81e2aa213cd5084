"""Logs of our own making."""
