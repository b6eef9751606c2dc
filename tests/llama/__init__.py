"""A real llama.cpp server with a small model, for `make test-model`."""
