"""`regcourse mark`."""


def mark() -> None:
    raise NotImplementedError
