"""Files that are handed to the browser."""

import re

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json; charset=utf-8",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(content: str | bytes, title: str, extension: str) -> HttpResponse:
    """Every letter of the title survives; only what a file's name cannot hold is left out."""
    words = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', " ", title).split()
    name = f"{' '.join(words).strip('. ') or 'Haven'}.{extension}"
    disposition = content_disposition_header(extension != "pdf", name) or ""
    response = HttpResponse(content, TYPES[extension], headers={"Content-Disposition": disposition})
    add_never_cache_headers(response)
    return response
