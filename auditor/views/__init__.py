"""Typed records that every front end draws, and the words for them."""
