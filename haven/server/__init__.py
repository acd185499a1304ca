"""What starts the server: its environment, the database upgrade, workers and middleware."""
