"""Reads a PDF back."""

from io import BytesIO

import pdfplumber
from pypdf import PdfReader

POINTS_IN_10_MM = 10 / 25.4 * 72


class Paper:
    def __init__(self, response):
        assert response["Content-Type"] == "application/pdf"
        reader = PdfReader(BytesIO(response.content))
        self.title, self.sheets = reader.metadata.title, reader.pages
        self.pages = [" ".join(page.extract_text().split()) for page in reader.pages]
        self.text = " ".join(self.pages)
        self.content = response.content

    def lacks(self, *words):
        letters = "".join(self.text.split()).replace("\u200b", "")
        return [word for word in words if "".join(word.split()) not in letters]

    @property
    def size(self):
        return tuple(round(side) for side in self.sheets[0].mediabox[2:])

    def words(self):
        """Each word's box, with its page's size, as an independent reader places it."""
        with pdfplumber.open(BytesIO(self.content)) as file:
            return [
                (page.width, page.height, page.extract_words(use_text_flow=True))
                for page in file.pages
            ]

    def faults(self):
        """Words within 10 mm of an edge, and words that lie over another."""
        found = []
        for width, height, words in self.words():
            for place, word in enumerate(words):
                edges = (word["x0"], word["top"], width - word["x1"], height - word["bottom"])
                if min(edges) < POINTS_IN_10_MM or any(_overlap(word, w) for w in words[:place]):
                    found.append(word["text"])
        return found


def _overlap(one, other):
    across = min(one["x1"], other["x1"]) - max(one["x0"], other["x0"])
    return across > 1 and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 3
