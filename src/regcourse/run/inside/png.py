"""Writes pixels as a PNG. Pillow tries several filters on each row, which plots do not repay."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, RGBA = 8, 6


def encode_png(pixels: NDArray[np.uint32]) -> bytes:
    """Each pixel is its four bytes of RGBA."""
    height, width = pixels.shape
    rows = np.zeros((height, 1 + 4 * width), np.uint8)  # a leading 0 says "not filtered"
    rows[:, 1:] = pixels.view(np.uint8)
    header = struct.pack(">IIBBBBB", width, height, BITS, RGBA, 0, 0, 0)
    chunks = [(b"IHDR", header), (b"IDAT", zlib.compress(rows.data, 1)), (b"IEND", b"")]
    return SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
