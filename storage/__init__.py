"""All the SQL. Whatever is handed a connection runs on that connection's own thread."""
