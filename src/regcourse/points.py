"""The one way in which points are rounded and written."""

from decimal import ROUND_HALF_UP, Decimal


def points(number: float) -> str:
    """To two decimals, as the LMSs keep them, with halves rounded up."""
    exact = Decimal(f"{number:.8f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{exact.normalize() + 0:f}"


def rounded(number: float) -> float:
    return float(points(number))
