"""Moving slices between generations: choosing them, pricing the move, and comparing the results."""
