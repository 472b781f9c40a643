"""When two spellings of a student's id or name mean the same."""

import unicodedata


def fold(name: str) -> str:
    """Equal for names that some disk treats as one."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).upper().casefold())
