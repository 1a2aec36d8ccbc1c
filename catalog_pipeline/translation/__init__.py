"""Buying what the store lacks: packing, asking, judging replies, and the limits on all three."""
