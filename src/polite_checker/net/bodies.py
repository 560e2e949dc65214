"""Collecting a body, decoded, without ever holding more than a limit."""

import zlib


class Body:
    def __init__(self, content_encoding: str, limit: int) -> None:
        encoded = content_encoding.strip().lower() in ("gzip", "x-gzip", "deflate", "br", "zstd")
        self._decoder = zlib.decompressobj(zlib.MAX_WBITS | 32) if encoded else None
        self._data = bytearray()
        self._limit, self._received = limit, 0
        self.problem = ""  # why it is not whole
        self.undecodable = False

    def add(self, chunk: bytes) -> bool:
        """Whether more is wanted."""
        self._received += len(chunk)
        room = self._limit + 1 - len(self._data)
        try:
            self._data += self._decoder.decompress(chunk, room) if self._decoder else chunk[:room]
        except zlib.error:
            self.problem, self.undecodable = "its body could not be decoded", True
        if max(self._received, len(self._data)) > self._limit:
            self.problem = f"only its first {self._limit / 1e6:g} MB were read"
        return not self.problem

    def content(self) -> bytes | None:
        if self._decoder and self._received and not self._decoder.eof:
            self.problem = self.problem or "its body ended early"
        return None if self.undecodable else bytes(self._data)
