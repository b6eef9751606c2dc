"""What spans the areas: Today and the health check."""
