"""Hints for the errors that beginners meet, whatever the question. They never decide a mark.

Python and NumPy raise one class, such as ValueError, for many causes, so a cause is named by the
class and a piece of the library's text. If that text changes, the hint is only left out.
"""

import sys

from .outcome import Raised

STUB_LEFT_IN = (
    "A `raise NotImplementedError()` is still there, and it ends the call. "
    "Delete it if your code is complete, or write the piece that it stands for."
)
ARGUMENTS = "A call does not pass the arguments that its function takes. Compare the two."
NOT_IMPORTED = "`{}` is used, but it is not imported. Where is its `import` line?"
NO_SUCH_NAME = (
    "Nothing is called `{0}` at this point. Is it imported, or spelt as where you set it? "
    "Inside a class, is it `self.{0}`?"
)
NO_SUCH_ATTRIBUTE = (
    "`.{}` is asked of something that does not have it. "
    "Check its spelling, and print the `type` of what stands before the dot."
)

_IS_NONE = (
    "A value on this line is None. A function without `return` gives None, and so do "
    "`shuffle`, `sort` and `append`, which work in place: did you keep the result of one?"
)
_FLOAT_INDEX = (
    "An index or a count is not an integer. `/` and multiplying by a fraction give floats, "
    "even whole ones: where is `int`, `round` or `//` needed?"
)
_PAST_THE_END = "An index goes past the end. The last of n things is at n - 1: how far do you go?"
_DIMENSIONS = "An array has fewer dimensions than this line takes it to have. Print its `.shape`."
_SHAPES = "Two arrays on this line have shapes that do not fit together. Print each `.shape`."
_NOT_ONE_NUMBER = (
    "A whole array stands where one number is needed. `math`'s functions, `float` and `int` "
    "take one number; NumPy's functions take arrays."
)
_LIST_NOT_ARRAY = "A plain list is used as if it were an array. Where is `np.array` needed?"
_ARRAY_FOR_INTEGER = (
    "An array stands where one integer is needed. Do you index a plain list with it, give it to "
    "`range`, or pass two arrays to a function that takes them together in one list?"
)
_NOT_A_SEQUENCE = "A single number stands where several are needed. Which step made it one number?"
_NOT_CALLED = "A function is used as if it were a value. Are the brackets after its name missing?"
_CARET = "In Python, ^ is not a power. Which operator is?"
_EMPTY = "Something on this line is empty. Which step leaves nothing in it for this input?"

# The class of an error, a piece of its text, and the hint. The first that fits is given.
_CAUSES = [
    ("TypeError", "NoneType", _IS_NONE),
    ("AttributeError", "NoneType", _IS_NONE),
    ("TypeError", "or_method", _NOT_CALLED),
    ("TypeError", "'function'", _NOT_CALLED),
    ("TypeError", "'method'", _NOT_CALLED),
    ("TypeError", "bitwise_xor", _CARET),
    ("TypeError", "for ^", _CARET),
    ("TypeError", "slice indices must be", _FLOAT_INDEX),
    ("TypeError", "float' object cannot be interpreted as an integer", _FLOAT_INDEX),
    ("TypeError", "float64' object cannot be interpreted as an integer", _FLOAT_INDEX),
    ("TypeError", "expected a sequence of integers", _FLOAT_INDEX),
    ("TypeError", "or slices, not float", _FLOAT_INDEX),
    ("TypeError", "or slices, not list", _LIST_NOT_ARRAY),
    ("TypeError", "or slices, not tuple", _LIST_NOT_ARRAY),
    ("TypeError", "only integer scalar arrays", _ARRAY_FOR_INTEGER),
    ("TypeError", ": 'list' and", _LIST_NOT_ARRAY),
    ("TypeError", "converted to Python scalars", _NOT_ONE_NUMBER),
    ("TypeError", "object is not iterable", _NOT_A_SEQUENCE),
    ("TypeError", "has no len()", "`len` is taken of something that has no length. What is it?"),
    ("TypeError", "positional argument", ARGUMENTS),
    ("TypeError", "keyword argument", ARGUMENTS),
    (
        "TypeError",
        "is not callable",
        "Round brackets follow something that is no function. Do you want square brackets, "
        "is a `*` missing, or does a variable have a function's name?",
    ),
    (
        "TypeError",
        "is not subscriptable",
        "Square brackets follow something that holds no items. What is it at that point?",
    ),
    (
        "UFuncTypeError",
        "Cannot cast",
        "`-=`, `/=` and their kind work in place, and an integer array cannot take decimals. "
        "How do you make a new array instead?",
    ),
    ("AxisError", "", _DIMENSIONS),
    ("IndexError", "too many indices", _DIMENSIONS),
    ("IndexError", "invalid index to scalar", _DIMENSIONS),
    ("IndexError", "only integers", _FLOAT_INDEX),
    ("IndexError", "must be of integer", _FLOAT_INDEX),
    ("IndexError", "boolean index", _SHAPES),
    ("IndexError", "out of", _PAST_THE_END),
    ("ValueError", "kth(", _PAST_THE_END),
    ("ValueError", "broadcast", _SHAPES),
    ("ValueError", "all the input array", _SHAPES),
    ("ValueError", "not aligned", _SHAPES),
    ("ValueError", "mismatch in its core dimension", _SHAPES),
    ("ValueError", "inconsistent numbers of samples", _SHAPES),
    ("ValueError", "cannot reshape", "The new shape does not hold as many values as the array."),
    ("ValueError", "zero-size array", _EMPTY),
    ("ValueError", "empty sequence", _EMPTY),
    ("ValueError", "is empty", _EMPTY),
    ("ValueError", "with 0 sample", _EMPTY),
    ("ValueError", "math domain", "A root, a power or a logarithm is given a negative number."),
    ("ValueError", "larger sample than", "More rows are drawn than there are. Print how many."),
    (
        "ValueError",
        "with a sequence",
        "Pieces of different lengths, or an array where a number belongs, are put into one array. "
        "Can they stay in a list?",
    ),
    (
        "ValueError",
        "truth value of",
        "A whole array stands where one value is needed: in `if`, `in`, `max` or sorting, or as "
        "a function's option. Which single value do you mean?",
    ),
    (
        "ValueError",
        "values to unpack",
        "The names to the left of `=` or `in` are not as many as the values. Count both.",
    ),
    (
        "ValueError",
        "Expected 2D array",
        "The model is given a flat array, where it needs a row for each sample. "
        "Which step flattened it, or picked a single row?",
    ),
    (
        "ValueError",
        "n_neighbors <= n_samples_fit",
        "A model asks for more neighbours than it has rows. Does it get your k, "
        "and which rows is it fitted on?",
    ),
    (
        "ValueError",
        "Unknown label type",
        "A classifier is given targets that are quantities. Which kind of model predicts those?",
    ),
    ("NotFittedError", "", "A model or a scaler is used before its `fit`."),
    ("ZeroDivisionError", "", "This line divides by zero. Which count or total is 0 here?"),
    ("RecursionError", "", "The function calls itself without end. Did you mean another one?"),
    (
        "UnboundLocalError",
        "",
        "A variable is read before it has a value. Does it start with one, before any loop or "
        "`if`? Or does it have the name of a function that you call?",
    ),
]


def error_hint(error: Raised) -> str:
    if error.error == "NotImplementedError":
        return STUB_LEFT_IN
    if not error.line:  # it came from the test's own call, not from a line of the student's
        return ARGUMENTS if error.error == "TypeError" and "positional arg" in error.text else ""
    for kind, piece, hint in _CAUSES:
        if error.error == kind and piece in error.text:
            return hint
    if error.error == "NameError" and error.missing:
        is_module = error.missing in {"np", "numpy", "pd", "plt", *sys.stdlib_module_names}
        return (NOT_IMPORTED if is_module else NO_SUCH_NAME).format(error.missing)
    if error.error == "AttributeError" and error.missing:
        return NO_SUCH_ATTRIBUTE.format(error.missing)
    return ""
