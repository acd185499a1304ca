"""Adventures: `parsing` reads a text into a `Book`, and `playing` plays one."""
