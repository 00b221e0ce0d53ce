"""What the pages ask of Python. It runs in the browser, and in the build for first views."""
