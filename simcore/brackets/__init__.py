"""Elimination brackets: exact analysis, the optimiser, the generator and the timetable."""
