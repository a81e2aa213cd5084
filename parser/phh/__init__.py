"""Poker Hand History files, of one hand or many."""
