"""Builds the responses for file downloads."""

import re

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json; charset=utf-8",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def file_name(title: str) -> str:
    """A title as a file name, without the characters that file names cannot have."""
    words = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', " ", title).split()
    return " ".join(words).strip(". ") or "Haven"


def download(content: str | bytes, title: str, extension: str) -> HttpResponse:
    name = f"{file_name(title)}.{extension}"
    disposition = content_disposition_header(extension != "pdf", name) or ""
    response = HttpResponse(content, TYPES[extension], headers={"Content-Disposition": disposition})
    # The content security policy would apply to the browser's PDF viewer, and block it.
    vars(response)["_csp_exempt"] = extension == "pdf"
    add_never_cache_headers(response)
    return response
