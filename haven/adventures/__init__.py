"""The library of adventures, and playing one alone."""
