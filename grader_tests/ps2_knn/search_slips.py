"""Slips in finding the k nearest rows, for steps that set `far` and then `near`."""

from ..shared.slips import EVERY_ROW, SIGNS_FIRST
from .distance_steps import CANCELS

REPEATED = (
    "When distances tie, one row is taken in place of the others. "
    "Looking a distance up always finds the same row: can you sort row numbers instead?"
)
DROPPED = (
    "Rows at the same distance are merged into one. "
    "Does a set, np.unique or a dict keyed by distance lose some?"
)
ALL_TIED = "Every row that ties for the last place is taken. How many rows are asked for?"
FARTHEST = "The farthest rows are taken. Which end of the sorted order holds the nearest?"
SKIPS_NEAREST = "The nearest row is skipped. At which index does Python start counting?"
K_IGNORED = "The number of neighbours is the same whatever k is. Where do you use k?"
NEAREST_ONLY = (
    "Only the very nearest row is ever taken. Where do you use k, "
    "and how is a row ruled out once it is taken?"
)
MANHATTAN = "The rows are ranked by Manhattan distance. Which distance is asked for?"

PICK_ONE_BY_ONE = """
    left, near = list(far), []
    for _ in range(k):
        near.append(int(np.argmin(left)))
        {}
    near = np.array(near)
"""


def ranking_slips(slip, main, main_and_ties, ties, every_part):
    """The last four arguments are what each kind of slip costs."""

    def near(hint, rows, costs=main_and_ties, **options):
        return slip(hint, near=f"near = np.array({rows})", costs=costs, **options)

    return [
        near(FARTHEST, "np.argsort(far)[-k:]", every_part),
        near(FARTHEST, "np.argsort(-far)[:k]", every_part),
        near(SKIPS_NEAREST, "np.argsort(far)[1 : k + 1]"),
        near(SKIPS_NEAREST, "np.argsort(far)[1:k]", every_part),
        near(
            "A row at distance 0 is left out. Is any row nearer than that one?",
            "[i for i in np.argsort(far) if far[i] > 0][:k]",
            main,
        ),
        near(
            "There is one neighbour too many. Where does your slice or loop stop?",
            "np.argsort(far)[: k + 1]",
        ),
        near(
            "There is one neighbour too few. Does a slice include its end?",
            "np.argsort(far)[: k - 1]",
            every_part,
        ),
        near(NEAREST_ONLY, "np.argsort(far)[:1]"),
        *[near(K_IGNORED, f"np.argsort(far)[:{k}]", every_part) for k in (3, 5, None)],
        near(REPEATED, "[list(far).index(d) for d in sorted(far)[:k]]", ties),
        near(DROPPED, "np.unique(far, return_index=True)[1][:k]", ties),
        near(
            DROPPED, "[row for _, row in sorted(dict(zip(far, range(len(far)))).items())[:k]]", ties
        ),
        near(ALL_TIED, "[i for i in np.argsort(far) if far[i] <= np.sort(far)[k - 1]]", ties),
        near(EVERY_ROW, "np.argsort(far)[: k + 0 * int(far[k])]", ties, symptom=True),
        near(
            "The first k rows of the data are taken. Where do the distances pick the rows?",
            "np.arange(k)",
            every_part,
        ),
        near(
            "The rows after the nearest k are taken. On which side of the colon does k belong?",
            "np.argsort(far)[k:]",
            every_part,
        ),
        *[
            near(
                "Only one neighbour is taken, by its position. How do you take all up to there?",
                f"np.argsort(far)[{position}]",
            )
            for position in ("k - 1", "k")
        ],
        near(
            "The ranks of the first k rows are taken for row numbers. "
            "Which rows hold the first k ranks?",
            "np.argsort(np.argsort(far))[:k]",
            every_part,
        ),
        near(
            "The last training row is never looked at. Where does your loop over the rows stop?",
            "np.argsort(far[:-1])[:k]",
        ),
        near(
            "This goes wrong only when rows are equally far away. Are exactly k different rows "
            "taken, by their row numbers and not by their distances?",
            "np.argsort(far)[: k if len(set(far)) == len(far) else 0]",
            ties,
            symptom=True,
        ),
        slip(
            "Each row that you remove moves the later ones up. Do the indexes still refer to X?",
            near=PICK_ONE_BY_ONE.format("left.pop(near[-1])"),
            costs=main_and_ties,
        ),
        slip(
            NEAREST_ONLY,
            near=PICK_ONE_BY_ONE.format("pass"),
            costs=main_and_ties,
        ),
        *[
            slip(
                "This goes wrong only when the distances are large. Does a fixed number stand for "
                '"farther than anything"? `np.inf` always is.',
                near=PICK_ONE_BY_ONE.format(f"left[near[-1]] = {large}"),
                costs=main,
                symptom=True,
            )
            for large in (999_999, 100)
        ],
    ]


def measuring_slips(slip, costs, every_part):
    """For steps in which `gaps` holds a row for each training row, and `far` their lengths."""
    return [
        slip(
            "Only the first column counts. How can the distance use all of them?",
            columns=":1",
            costs=costs,
        ),
        slip(CANCELS, far="np.abs(gaps.sum(axis=1))", costs=costs),
        slip(
            "The features lose their decimals on the way. Which step turns them into integers?",
            gaps="$X.astype(int) - x.astype(int)",
            costs=costs,
        ),
        slip(
            "The distances lose their decimals. Are they rounded, or stored among integers?",
            far="$length.astype(int)",
            costs=costs,
        ),
        slip(
            "The features are rescaled first. Here, use them as they are.",
            gaps="($X - x) / ($X.std(axis=0) + 1e-12)",
            costs=costs,
        ),
        slip(SIGNS_FIRST, gaps="np.abs($X) - np.abs(x)", costs=every_part),
        slip(
            "The last column is left out. Where does your loop or slice stop?",
            columns=":-1",
            costs=costs,
        ),
        slip(
            "There is one distance per column. Along which axis do you get one per row?",
            far="np.linalg.norm(gaps, axis=0)",
            costs=every_part,
        ),
        slip(
            "All the rows are boiled down to a single distance. How do you get one per row?",
            far="np.linalg.norm(gaps)",
            costs=every_part,
        ),
        slip(
            "Distances are measured from the origin. Where is x used?", gaps="$X", costs=every_part
        ),
        slip(
            "The new point is added to the rows. What gives the gaps?",
            gaps="$X + x",
            costs=every_part,
        ),
    ]
