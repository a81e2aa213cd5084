"""The DuckDB file: its schema, and every write to it and query of it."""
