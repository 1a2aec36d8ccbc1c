"""The database: its tables, migrations and every query. SQLite or PostgreSQL, through one code path."""
