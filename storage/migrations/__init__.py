"""Each version's schema, and the conversion of what earlier versions stored."""
