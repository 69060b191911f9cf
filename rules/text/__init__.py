"""What people type and upload: tidying it, and finding what it means."""
