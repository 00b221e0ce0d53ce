"""A compiler from a subset of typed Python to WebAssembly. It knows nothing of sport."""
