"""A matplotlib backend that shows figures as the inline one does, but draws each only once."""

import io
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from regcourse.run.inside.outputs import OUTPUTS
from regcourse.run.inside.png import encode_png
from regcourse.run.inside.shortcuts.repeats import repeats_remembered

__all__ = ["FigureCanvas", "show"]
DOTS_PER_INCH = 80
MOST_DOTS = 1600
BORDER = 8


class _Pixels(io.RawIOBase):
    """A file that keeps the canvas's own buffer, instead of a copy of it."""

    def write(self, buffer: Any) -> int:
        self.array = np.asarray(buffer).view(np.uint32)[..., 0]
        return self.array.nbytes


def png(figure: Figure) -> bytes:
    return encode_png(_cropped(_drawn(figure)))


def _drawn(figure: Figure) -> NDArray[np.uint32]:
    # Drawing with a margin and cropping it is half the work of bbox_inches="tight".
    width, height = figure.get_size_inches()
    area = Bbox.from_extents(-0.75, -1, width + 2, height + 0.5)
    dpi = min(DOTS_PER_INCH, MOST_DOTS / max(area.size))
    pixels: Any = _Pixels()
    hinting = plt.rcParams["text.hinting"]
    plt.rcParams["text.hinting"] = "no_hinting"  # hinting is a sixth of a figure's time
    try:
        with repeats_remembered():
            figure.savefig(pixels, format="rgba", dpi=dpi, bbox_inches=area, transparent=False)
    finally:
        plt.rcParams["text.hinting"] = hinting
    drawn: NDArray[np.uint32] = pixels.array
    return drawn


def _cropped(pixels: NDArray[np.uint32]) -> NDArray[np.uint32]:
    inked = pixels != pixels[0, 0]
    rows, columns = (np.flatnonzero(inked.any(axis=axis)) for axis in (1, 0))
    if not rows.size:
        return pixels
    top, left = max(rows[0] - BORDER, 0), max(columns[0] - BORDER, 0)
    return pixels[top : rows[-1] + BORDER + 1, left : columns[-1] + BORDER + 1]


def show(*_: Any, **__: Any) -> None:
    if not (numbers := plt.get_fignums()):
        return
    try:
        for figure in map(plt.figure, numbers):
            if figure.axes and not OUTPUTS.full:
                OUTPUTS.show({"text/plain": repr(figure), "image/png": png(figure)})
    finally:
        plt.close("all")
