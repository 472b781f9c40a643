"""What makes a run quick must not change what it gives."""

import io

import numpy as np
import pytest
from confined import printed, problem
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from regcourse.run.inside.png import encode_png
from regcourse.run.topics import SMALL_DATA, TOPICS, topics_in


@pytest.mark.parametrize("topic", TOPICS)
def test_each_warm_up_runs_without_error(topic):
    assert not problem(f"import numpy as np\n{SMALL_DATA}{TOPICS[topic].code}")


def test_a_run_starts_no_other_program_on_its_way_to_being_confined():
    usage = "import resource\nprint(resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt)"
    assert printed(usage) == "0"


def test_only_names_from_the_table_reach_the_warm_process():
    assert topics_in(["import antigravity", "from sklearn import x"]) == {"basics", "sklearn"}


@given(arrays(np.uint32, array_shapes(min_dims=2, max_dims=2, min_side=2)))
def test_a_png_reads_back_the_same(pixels):
    part = pixels[1:, 1:]
    assert Image.open(io.BytesIO(encode_png(part))).tobytes() == part.tobytes()


def test_the_usual_font_is_not_opened_again_and_other_formats_still_save():
    source = """
        import sys, matplotlib.pyplot as plt
        opened = []
        sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
        plt.title("Größe ≈ 12"), plt.show()
        assert not [name for name in opened if name.endswith(".ttf")]
        plt.title("$x^2$", weight="bold"), plt.savefig("a.pdf"), plt.savefig("a.svg")
    """
    assert not problem(source)


@pytest.mark.parametrize("confined", [True, False])
def test_a_run_collects_its_garbage(confined):
    assert not problem("import gc\nassert gc.isenabled()", confined=confined)
