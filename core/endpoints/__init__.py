"""OpenAI-compatible endpoints that the user names, for speech and for a language model."""
