"""What a league needs in order to be left running for its players."""
