"""888poker text hand histories."""
