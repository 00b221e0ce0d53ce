"""How good a format is: its measures, formats fitted to a number of games, and a verdict."""
