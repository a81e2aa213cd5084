"""Checks that need more than one hand. They read a short summary of each."""
