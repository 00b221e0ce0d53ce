"""The chances of one game: two players in, chances out. Each kind is the module of that name."""
