"""One address shows a page and takes all of its forms."""
