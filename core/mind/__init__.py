"""What one mind holds. It knows no other area: `core.minds` joins it to People, review and search."""
