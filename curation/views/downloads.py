import io
import mimetypes
import zipfile
from collections.abc import Callable, Mapping

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from curation.formats.results import Results

# Each file's name, and how to make it.
Files = dict[str, Callable[[], bytes]]


def attachment(name: str, data: bytes, media_type: str | None = None) -> HttpResponse:
    media_type = media_type or mimetypes.guess_type(name)[0] or "application/octet-stream"
    return HttpResponse(data, media_type, headers={"Content-Disposition": content_disposition_header(True, name)})


def result_files(tables: Mapping[str, Results], charts: Mapping[str, str]) -> Files:
    files: Files = {f"{name}.svg": chart.encode for name, chart in charts.items()}
    for name, table in tables.items():
        files |= {f"{name}.csv": table.csv, f"{name}.tex": table.latex}
    return files


def one_or_all(files: Files, wanted: str, archive_name: str) -> HttpResponse:
    if wanted == "all.zip":
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, make in sorted(files.items()):
                archive.writestr(name, make())
        return attachment(f"{archive_name}.zip", data.getvalue())
    if wanted not in files:
        raise Http404
    return attachment(wanted, files[wanted]())
