"""`regcourse status`."""


def status() -> None:
    raise NotImplementedError
