"""Readers and writers. Each takes files as people save them, and refuses only with InputError."""
