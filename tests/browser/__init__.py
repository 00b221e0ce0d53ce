"""A package, so that one browser can serve these tests and be closed before any others."""
