"""Sync: several homes hold the same records through one PostgreSQL database, which sees only ciphertext."""
