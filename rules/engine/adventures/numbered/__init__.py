"""Makes an adventure of a book with numbered sections: plain text, HTML, Word or PDF."""
