"""The steps of the night page."""
