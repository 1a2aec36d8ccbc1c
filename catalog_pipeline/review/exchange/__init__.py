"""The queue as a file, for people who work in a spreadsheet or a translation tool."""
