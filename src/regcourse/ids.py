"""When two spellings of a student's id or name mean the same."""

import re
import unicodedata


def fold(name: str) -> str:
    """Equal for names that some disk treats as one."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).upper().casefold())


def words(text: str) -> list[str]:
    """Its runs of letters and of digits, folded."""
    return re.findall(r"\d+|[^\W\d_]+", fold(text))


def readable(name: str) -> str:
    """With each byte that was not UTF-8 read in code page 437, as the zip format prescribes."""
    return re.sub("[\udc80-\udcff]", lambda b: bytes([ord(b[0]) & 0xFF]).decode("cp437"), name)
