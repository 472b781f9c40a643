"""All the shortcuts through matplotlib."""

from regcourse.run.inside.shortcuts.fonts import keep_fonts_in_memory
from regcourse.run.inside.shortcuts.repeats import watch_for_repeats
from regcourse.run.inside.shortcuts.spare_figures import hand_out_spares
from regcourse.run.inside.shortcuts.ticks import copy_new_ticks


def shorten_drawing() -> None:
    keep_fonts_in_memory()
    watch_for_repeats()
    hand_out_spares()
    copy_new_ticks()
