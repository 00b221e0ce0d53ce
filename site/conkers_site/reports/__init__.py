"""The reports' figures: NAME.py has `compute()`, and templates/reports/NAME.md.j2 words them."""
