"""Feed files in, fields in the store."""
