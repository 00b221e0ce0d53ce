"""What there is to say about a round-robin under way, beyond its table and its chances."""
