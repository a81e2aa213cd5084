"""Text is stored compressed: DuckDB would take longer to compress it than to store all that is derived from it."""

import pyarrow as pa


def pack(data: bytes) -> bytes:
    packed: bytes = pa.compress(data, "zstd", asbytes=True)
    return packed


def unpack(packed: bytes) -> bytes:
    data: bytes = pa.CompressedInputStream(pa.BufferReader(packed), "zstd").read()
    return data
