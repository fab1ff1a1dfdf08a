"""Versioned JSON files, compressed when large."""

import re
import zlib
from itertools import accumulate
from typing import Any, TypeVar

import msgspec

from bot.cards import Upload
from bot.model.faults import fault_in
from rules import limits
from rules.errors import Refusal, quoted
from rules.text import decoded

T = TypeVar("T")

VERSION = 2
DEPTH = 32
_LARGE = 2**20
_GZIP = b"\x1f\x8b"
_STRINGS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEP = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


def file_name(name: str, ending: str) -> str:
    return f"{'-'.join(re.findall('[a-z0-9]+', name.lower()))[:60] or 'tribunal'}{ending}"


class Packer:
    """A file that is written a little at a time. Once it is large, it is compressed as it goes."""

    def __init__(self, name: str) -> None:
        self._name, self._data, self._gzip = name, bytearray(), zlib.compressobj(6, wbits=31)
        self.unpacked = 0

    def write(self, data: bytes) -> None:
        was, self.unpacked = self.unpacked, self.unpacked + len(data)
        if was <= _LARGE < self.unpacked:
            data, self._data = bytes(self._data) + data, bytearray()
        self._data += self._gzip.compress(data) if self.unpacked > _LARGE else data

    @property
    def size(self) -> int:
        return len(self._data)

    def file(self) -> Upload:
        if self.unpacked <= _LARGE:
            return Upload(self._name, bytes(self._data))
        return Upload(f"{self._name}.gz", bytes(self._data) + self._gzip.flush())


def packed(name: str, data: bytes) -> Upload:
    (packer := Packer(name)).write(data)
    return packer.file()


def encoded(kind: str, body: Any) -> bytes:
    data = msgspec.json.encode({"format": f"tribunal.{kind}", "version": VERSION} | msgspec.to_builtins(body))
    return data if len(data) > _LARGE else msgspec.json.format(data)


def write(name: str, kind: str, body: Any) -> Upload:
    return packed(file_name(name, f".{kind}.json"), encoded(kind, body))


def text_of(file: Upload) -> str:
    data = file.data
    if data.startswith(_GZIP):
        unpacker = zlib.decompressobj(wbits=31)
        try:
            data = unpacker.decompress(data, limits.UNPACKED + 1)
        except zlib.error:
            data = b""
        if len(data) > limits.UNPACKED:
            raise Refusal(
                f"{file.name} unpacks to over the limit of {limits.UNPACKED // 2**20} MiB. Send a smaller file."
            )
        if not unpacker.eof:
            raise Refusal(f"{file.name} is damaged or cut short. Export it again.")
    elif data.startswith(b"PK\x03\x04"):
        raise Refusal(f"{file.name} is a workbook or a zip file. Send JSON or plain text, or use /library import.")
    elif len(data) > limits.UPLOAD:
        raise Refusal(f"{file.name} is over the limit of {limits.UPLOAD // 2**20} MiB. Send a smaller file.")
    return decoded(data)


def parsed(name: str, text: str, shape: type[T]) -> T:
    data = text.encode()
    brackets = _STRINGS.sub(b"", data).translate(None, _NOT_BRACKETS)
    if any(depth > DEPTH for depth in accumulate(map(_STEP.__getitem__, brackets))):
        raise Refusal(f"{name} is nested deeper than the limit of {DEPTH} levels. Send a file as it was exported.")
    return _decoded(name, data, shape)


def _decoded(name: str, data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.DecodeError as error:
        raise Refusal(f"{name} cannot be imported: {fault_in(error)}. Correct that, or export it again.") from None


def opened(name: str, text: str, kind: str, shape: type[T]) -> T:
    """The header is read first, since a later version may have any shape."""
    header = parsed(name, text, _Header)
    if header.format != f"tribunal.{kind}" or header.version < 1:
        other = header.format.removeprefix("tribunal.")
        way_out = (
            f"Use /{other} import."
            if other in {"sheet", "campaign", "library"} - {kind}
            else f"Make one with /{kind} export."
        )
        raise Refusal(f"{quoted(name)} is not a {kind} file. {way_out}")
    if header.version > VERSION:
        raise Refusal(f"{name} is from a newer Tribunal (version {header.version}). Ask whoever hosts me to upgrade.")
    return _decoded(name, text.encode(), shape)
