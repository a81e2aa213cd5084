class FloorcallError(Exception):
    """Something the user can put right. Its text is the whole message: file, line and cause."""
