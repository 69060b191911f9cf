"""Connections, transactions and the database's file. Knows nothing of the games."""
