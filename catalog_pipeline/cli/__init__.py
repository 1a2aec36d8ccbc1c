"""The commands. Each module imports the core only when its command runs."""
