"""Taking a character in or out: export, import, copy and print."""
