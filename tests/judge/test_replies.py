"""Whatever an answer gives arrives as it was sent."""

import io

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from regcourse.checks.outcome import Returned
from regcourse.checks.values import for_check
from regcourse.checks.views import MAX_DEPTH, too_deep
from regcourse.run.replies import CallReturned, encode_reply, read_reply

ANY_TEXT = st.text(st.characters(exclude_categories=["Cs"])) | st.just("half \ud800 of one")
ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT
LISTS = st.recursive(ATOMS, st.lists, max_leaves=10)
VIEWS = st.recursive(ATOMS, lambda inner: st.lists(inner) | st.dictionaries(ANY_TEXT, inner))


def sent(value):
    stream = io.BytesIO(encode_reply(CallReturned(Returned(value))))
    return read_reply(stream, CallReturned, 10**6)[0].value


@given(VIEWS)
@example([float("nan"), float("-inf"), None, -0.0, 1.0, 1, 2**70, "null\n"])
def test_a_view_arrives_unchanged(view):
    assert ascii(sent(view)) == ascii(view)


def test_numpy_s_own_floats_and_strings_arrive_as_python_s():
    assert ascii(sent([np.float64(0.5), np.str_("a")])) == "[0.5, 'a']"


@given(st.lists(LISTS))
@example([[np.float64(0.5)]])
def test_a_check_gets_a_copy(view):
    copy = for_check(view)
    assert ascii(copy) == ascii(view)
    assert not any(a is b for a, b in zip([view, *view], [copy, *copy], strict=True) if a == [])


@pytest.mark.parametrize("wrap", [lambda v: [1.5, v], lambda v: {"a": "b", "c": v}])
def test_depth_is_counted_through_lists_and_dicts(wrap):
    view = 0
    for _ in range(4 * MAX_DEPTH):
        view = wrap(view)
    assert not too_deep(view)
    assert too_deep(wrap(view))
