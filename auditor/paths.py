"""Folders that are installed beside this package. An import would find a user's own module of the same name first."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"
DASHBOARD = Path(__file__).parents[1] / "dashboard"
