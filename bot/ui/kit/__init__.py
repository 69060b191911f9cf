"""What cards and forms are built from."""
