"""Scripts that the build runs in Pyodide, since only it can make bytecode for itself."""
