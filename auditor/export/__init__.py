"""Stored hands and tables in formats that other programs read."""
