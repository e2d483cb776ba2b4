"""What every kernel builds on: memory, characters, hashing, tables and token buffers."""
