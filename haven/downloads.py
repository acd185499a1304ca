"""Builds the responses for file downloads."""

import re
from collections.abc import Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "epub": "application/epub+zip",
    "json": "application/json; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "pdf": "application/pdf",
    "txt": "text/plain; charset=utf-8",
    "twee": "text/plain; charset=utf-8",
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


def numbered_files(title: str, extension: str, parts: Sequence[bytes]) -> dict[str, bytes]:
    """The parts by file name. Only where there are several are they numbered."""
    if len(parts) == 1:
        return {f"{title}.{extension}": parts[0]}
    return {f"{title} {number}.{extension}": part for number, part in enumerate(parts, start=1)}


def download_parts(parts: Sequence[bytes], title: str, extension: str) -> HttpResponse:
    """Download one file, or several as a zip file."""
    if len(parts) == 1:
        return download(parts[0], title, extension)
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, part in numbered_files(file_name(title), extension, parts).items():
            archive.writestr(name, part)
    return download(file.getvalue(), title, "zip")


def picture(jpeg: bytes) -> HttpResponse:
    """A picture whose address changes with it. The visitor's browser keeps it, and no proxy may."""
    response = HttpResponse(jpeg, "image/jpeg")
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    return response
