"""Finding the spaCy pipeline, and downloading it the first time."""

import asyncio
import logging
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from pipeline.errors import UserError

NAME, VERSION = "en_core_web_sm", "3.8.0"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"

logger = logging.getLogger(__name__)


def locate_model(chosen: str = "") -> str:
    """What to give `spacy.load`: the chosen pipeline's name or folder, or else our copy of the default."""
    if chosen:
        return chosen
    folder = user_cache_path("taxoapp", appauthor=False, ensure_exists=True) / f"{NAME}-{VERSION}"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            logger.info("Downloading the English language model (13 MB, once) to %s", folder)
            try:
                asyncio.run(_download(folder))
            except Exception as error:
                raise UserError(
                    f"The English language model could not be downloaded ({' '.join(str(error).split())}). "
                    "Check the network, or set TAXOAPP_SPACY_MODEL to a spaCy pipeline's name or folder."
                ) from error
            logger.info("The language model is ready.")
    return str(folder)


async def _download(folder: Path) -> None:
    """The model is not on PyPI. conda-forge has it, and rattler fetches it from there with no conda installed."""
    from rattler import Client, Gateway, package_streaming

    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        gateway = Gateway(cache_dir=Path(scratch, "index"), show_progress=True)
        found = await gateway.query(["conda-forge"], ["noarch"], [f"spacy-model-{NAME}=={VERSION}"], recursive=False)
        digest = bytes.fromhex(_SHA256)
        url = {record.sha256: str(record.url) for records in found for record in records}[digest]
        await package_streaming.download_and_extract(Client(), url, Path(scratch, "package"), digest)
        Path(scratch, "package", "site-packages", NAME, folder.name).rename(folder)
