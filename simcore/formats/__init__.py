"""Who plays whom, and who has won. Each kind is the module of that name, and is found by it."""
