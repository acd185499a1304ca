"""Changes to the text of an adventure that is being written, which may have any fault."""
