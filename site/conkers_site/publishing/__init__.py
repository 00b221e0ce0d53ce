"""The steps of a build, as plain functions. None of this is sent to the browser."""
