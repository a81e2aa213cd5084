"""Scripts for development. They are not shipped."""
