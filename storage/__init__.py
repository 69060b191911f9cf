"""All the SQL. Apart from `database`, everything here runs on a connection's own thread."""
