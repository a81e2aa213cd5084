"""Player statistics, from the stored hands."""
