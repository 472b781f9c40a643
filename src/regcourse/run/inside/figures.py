"""A matplotlib backend that shows figures as the inline one does, but draws each only once."""

import io
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from regcourse.run.inside.outputs import OUTPUTS

__all__ = ["FigureCanvas", "show"]
DOTS_PER_INCH = 80
MOST_DOTS = 1600


def png(figure: Figure) -> bytes:
    # Drawing with a margin and cropping it is half the work of bbox_inches="tight".
    width, height = figure.get_size_inches()
    area = Bbox.from_extents(-0.75, -1, width + 2, height + 0.5)
    dpi = min(DOTS_PER_INCH, MOST_DOTS / max(area.size))
    raw = io.BytesIO()
    with plt.rc_context({"text.hinting": "no_hinting"}):  # hinting is a sixth of a figure's time
        figure.savefig(raw, format="rgba", dpi=dpi, bbox_inches=area, transparent=False)
    canvas: Any = figure.canvas
    pixels = np.frombuffer(raw.getbuffer(), np.uint32).reshape(-1, int(canvas.renderer.width))
    inked = pixels != pixels[0, 0]
    rows, columns = (np.flatnonzero(inked.any(axis=axis)) for axis in (1, 0))
    if rows.size:
        pixels = pixels[
            max(rows[0] - 8, 0) : rows[-1] + 9, max(columns[0] - 8, 0) : columns[-1] + 9
        ]
    image = Image.frombytes("RGB", pixels.shape[::-1], pixels.tobytes(), "raw", "RGBX")
    result = io.BytesIO()
    image.save(result, "png", compress_level=1)
    return result.getvalue()


def show(*_: Any, **__: Any) -> None:
    try:
        for number in plt.get_fignums():
            figure = plt.figure(number)
            if figure.axes and not OUTPUTS.full:
                OUTPUTS.show({"text/plain": repr(figure), "image/png": png(figure)})
    finally:
        plt.close("all")
