"""One function for each thing a person can do. They check rights and know no Discord."""
