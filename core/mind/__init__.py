"""What one mind holds. It knows no other area: `core.thinking` joins it to People, review and search."""
