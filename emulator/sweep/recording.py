"""A GPU's results on disk: all of them in a recording, or a digest of each exact form's."""

import hashlib
import io
import itertools
import json
import lzma
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from execution import Results
from forms import Form

PART_BYTES = 15_000_000
_FORMS_PER_CHUNK = 256
_RECORDING = {"format": "oxide-sweep-recording", "version": 1}
_DIGESTS = {"format": "oxide-sweep-digests", "version": 1}


def _checked(text: bytes, kind: dict[str, object], path: Path) -> dict[str, Any]:
    content = json.loads(text)
    if not isinstance(content, dict) or any(content.get(key) != value for key, value in kind.items()):
        raise ValueError(f"{path} is not version {kind['version']} of {kind['format']}")
    return content


def _fingerprint(form: Form) -> str:
    """Changes with whatever the results depend on. Rules may change without a new recording."""
    question = repr((form.body, form.results, form.operands)).encode()
    return hashlib.sha256(question + b"".join(column.tobytes() for column in form.columns())).hexdigest()[:16]


def _part(path: Path, index: int) -> Path:
    return path.with_name(f"{path.name}.{index}") if index else path


def save(path: Path, forms: Sequence[Form], results: Results) -> int:
    """Writes a zip archive, cut into FILE, FILE.1 and so on, and returns its size."""
    entries = [(f.name, _fingerprint(f), len(results.data[f.name])) for f in forms if f.name in results.data]
    # Neighbouring forms have much in common, so they are compressed together.
    chunks = [
        b"".join(results.data[name] for name, _, _ in entries[start : start + _FORMS_PER_CHUNK])
        for start in range(0, len(entries), _FORMS_PER_CHUNK)
    ]
    index = {**_RECORDING, "device": results.device, "forms": entries, "errors": results.errors}
    content = io.BytesIO()
    with ThreadPoolExecutor() as pool, zipfile.ZipFile(content, "w") as archive:
        archive.writestr("index.json", json.dumps(index), zipfile.ZIP_DEFLATED)
        archive.writestr("results.xz", b"".join(pool.map(lzma.compress, chunks)))
    data = content.getvalue()
    # The last part is always short, if need be empty, which is how a reader knows it.
    for number, start in enumerate(range(0, len(data) + 1, PART_BYTES)):
        _part(path, number).write_bytes(data[start : start + PART_BYTES])
    return len(data)


def load(path: Path, forms: Sequence[Form]) -> Results:
    content = io.BytesIO()
    for number in itertools.count():
        if content.write(_part(path, number).read_bytes()) < PART_BYTES:
            break
    try:
        with zipfile.ZipFile(content) as archive:
            index = _checked(archive.read("index.json"), _RECORDING, path)
            packed = archive.read("results.xz")
            stream = io.BytesIO(lzma.decompress(packed) if packed else b"")
    except (zipfile.BadZipFile, KeyError, lzma.LZMAError) as error:
        raise ValueError(f"{path} is not a whole recording: {error}") from error
    recorded = {(name, fingerprint): stream.read(size) for name, fingerprint, size in index["forms"]}
    results = Results(index["device"])
    for form in forms:
        if data := recorded.get((form.name, _fingerprint(form))):
            results.data[form.name] = data
        else:
            results.errors[form.name] = index["errors"].get(form.name, "not recorded, or changed since")
    return results


def digest(form: Form, results: Results) -> str:
    """Of the form and the results of its specified cases."""
    judged = form.judged()
    data = b"".join(column[judged].tobytes() for column in results.columns(form))
    return hashlib.sha256(_fingerprint(form).encode() + data).hexdigest()[:10]


def save_digests(path: Path, device: str, digests: dict[str, str]) -> None:
    path.write_text(json.dumps({**_DIGESTS, "device": device, "forms": digests}, indent=0) + "\n")


def load_digests(path: Path) -> tuple[str, dict[str, str]]:
    content = _checked(path.read_bytes(), _DIGESTS, path)
    return content["device"], content["forms"]
