"""Open Hand History files."""
