"""Text in, segments out, and back again. Pure functions."""
