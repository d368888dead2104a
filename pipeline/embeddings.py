"""Vectors for short texts, from all-MiniLM-L6-v2 on ONNX Runtime."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from pipeline.errors import UserError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_WEIGHTS, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_MOST_TOKENS = 40
_BATCH = 64

Embedder = Callable[[Sequence[str]], np.ndarray]

logger = logging.getLogger(__name__)


def locate_embedder(chosen: str = "") -> Path:
    """The chosen folder, or else our copy of the default model, which is downloaded the first time."""
    folder = Path(chosen) if chosen else user_cache_path("taxoapp", appauthor=False, ensure_exists=True) / "minilm"
    missing = [name for name in (_WEIGHTS, _TOKENIZER) if not (folder / name).is_file()]
    if missing and chosen:
        raise UserError(f"The folder {chosen} has no {missing[0]}. Check TAXOAPP_EMBEDDING_MODEL.")
    if missing:
        from huggingface_hub import hf_hub_download

        logger.info("Downloading the model of word meanings (24 MB, once) to %s", folder)
        try:
            with FileLock(f"{folder}.lock"):
                for name in missing:
                    hf_hub_download(REPOSITORY, name, local_dir=folder)
        except Exception as error:
            raise UserError(
                f"The model of word meanings could not be downloaded ({type(error).__name__}). Check the network, "
                "or set TAXOAPP_EMBEDDING_MODEL to a folder that has it."
            ) from error
    return folder


def embed(texts: Sequence[str], model: str = "") -> np.ndarray:
    """A unit vector for each text, and zeros for an empty one. Texts of like length go together, to save padding."""
    session, tokenizer = _load(locate_embedder(model))
    distinct = sorted(set(texts) - {""}, key=lambda text: (len(text), text))
    vectors = {"": np.zeros(session.get_outputs()[0].shape[-1], dtype=np.float32)}
    for start in range(0, len(distinct), _BATCH):
        batch = distinct[start : start + _BATCH]
        encoded = tokenizer.encode_batch(batch)
        ids, mask = (
            np.array([getattr(each, name) for each in encoded], np.int64) for name in ("ids", "attention_mask")
        )
        [states] = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})
        vectors.update(zip(batch, unit(np.einsum("btd,bt->bd", states, mask.astype(np.float32))), strict=True))
    return np.array([vectors[text] for text in texts])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def centred(vectors: np.ndarray) -> np.ndarray:
    """What all the terms have in common is the domain, which tells them apart no better than a stop word."""
    known = vectors.any(axis=1, keepdims=True)
    return unit(vectors - known * (0.8 * vectors.sum(axis=0) / max(int(known.sum()), 1)))


@cache
def _load(folder: Path) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
    tokenizer.enable_truncation(_MOST_TOKENS)
    tokenizer.enable_padding()
    return onnxruntime.InferenceSession(str(folder / _WEIGHTS), providers=["CPUExecutionProvider"]), tokenizer
