"""The model file: a zip archive of JSON and plain arrays. Nothing in it runs on loading."""

import io
import json
import math
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, BinaryIO

import numpy as np

from recombtools.errors import InputError
from recombtools.formats.source import Readable, open_source

FORMAT, VERSION = "recombtools-model", 1
LARGEST_BYTES = 256 << 20
_MANIFEST = "model.json"
_FIXED_DATE = (1980, 1, 1, 0, 0, 0)  # So that the same model is the same bytes.
Arrays = dict[str, np.ndarray]


def write_model_file(handle: BinaryIO, manifest: Mapping[str, Any], arrays: Arrays) -> None:
    members = {_MANIFEST: json.dumps({"format": FORMAT, "version": VERSION, **manifest}, indent=1).encode()}
    for name, array in arrays.items():
        np.save(buffer := io.BytesIO(), np.ascontiguousarray(array), allow_pickle=False)
        members[f"{name}.npy"] = buffer.getvalue()
    if sum(map(len, members.values())) > LARGEST_BYTES:
        raise InputError(f"the model is larger than the limit of {LARGEST_BYTES >> 20} MB; use fewer features or trees")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name, _FIXED_DATE), content, zipfile.ZIP_DEFLATED)
    handle.write(packed.getvalue())


@contextmanager
def open_model_file(path: Readable) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """The manifest and the arrays. Any failure to make sense of them inside the block is reported as damage."""
    with open_source(path) as source:
        name, content = source.name, source.stream.read(LARGEST_BYTES + 1)
    if not content.startswith(b"PK"):
        raise InputError(f"{name}: not a recombtools model; the file is {source.kind}")
    too_large = InputError(f"{name}: the model unpacks to more than the limit of {LARGEST_BYTES >> 20} MB")
    if len(content) > LARGEST_BYTES:
        raise too_large
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > LARGEST_BYTES:
            raise too_large
        manifest = json.loads(_member(archive, _MANIFEST)) if _MANIFEST in archive.namelist() else None
        if not isinstance(manifest, dict) or manifest.pop("format", None) != FORMAT:
            raise InputError(f"{name}: not a recombtools model, but another kind of zip archive")
        if (version := manifest.pop("version")) > VERSION:
            raise InputError(f"{name}: model format {version} is newer than format {VERSION}; upgrade recombtools")
        members = [member for member in archive.namelist() if member.endswith(".npy")]
        yield manifest, {member.removesuffix(".npy"): _array(_member(archive, member)) for member in members}
    except InputError:
        raise
    except Exception as error:  # Each of zipfile, json, NumPy and ONNX Runtime has its own.
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"{name}: the model file is cut off or damaged ({cause}); copy it again") from error


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    info = archive.getinfo(name)
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("unknown compression")
    with archive.open(info) as member:
        return member.read(info.file_size)  # With a size, a member that lies about it is not unpacked whole.


def _array(content: bytes) -> np.ndarray:
    """Unlike `np.load`, this allocates nothing on the header's word."""
    stream = io.BytesIO(content)
    np.lib.format.read_magic(stream)
    shape, column_major, dtype = np.lib.format.read_array_header_1_0(stream)
    if column_major or dtype.kind not in "biuf" or not dtype.isnative:
        raise ValueError("an array is not plain numbers")
    return np.frombuffer(content, dtype, math.prod(shape), stream.tell()).reshape(shape)
