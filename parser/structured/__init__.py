"""What the readers of JSON and TOML formats share."""
