"""An author's work on a long book, against one a tenth as long."""

import resource
from functools import partial

from haven.adventures.services.exports import export
from haven.adventures.services.files import read_upload
from haven.adventures.services.tables import packaged_tables
from tests.adventures.authors import Writer
from tests.adventures.documents import as_text, numbered_book
from tests.benchmarks.timing import median_seconds, report


def works_for(sections):
    text = as_text(numbered_book(sections, sentences=(6, 14)), page_length=45).encode()
    read = partial(read_upload, text, packaged_tables)
    manuscript = read()
    writer = Writer(manuscript.source)
    tab = writer.open()
    return {
        "Importing numbered text": read,
        "Saving a section": lambda: tab.save(f"{tab.text} More."),
        "The preview, with the checks": partial(writer.get, f"{writer.url}edit/preview/"),
        "A shuffled PDF": partial(export, manuscript, "pdf", "1"),
        "A shuffled EPUB": partial(export, manuscript, "epub", "1"),
    }


def run():
    small, large = works_for(100), works_for(1000)
    for what in small:
        seconds = median_seconds(large[what], 3)
        ratio = seconds / median_seconds(small[what], 3)
        report(f"{what}: 1,000 sections ({seconds:.2f} s) against 100", ratio, "about 10")
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"The process that made the longer PDF: {megabytes:.0f} MB")
