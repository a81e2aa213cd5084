"""The parts of the Money page, some of which a night's page shows too."""
