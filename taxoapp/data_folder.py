import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("TAXOAPP_DATA") or user_data_path("taxoapp", appauthor=False)).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, made on first use and readable by this user alone."""
    path = folder / "secret-key"
    if not path.exists():
        with FileLock(folder / "start-up.lock"):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
    return path.read_text().strip()
