"""simulate_sin_data: its cases, known mistakes and right variants."""

from functools import partial

from regcourse.checks.verdict import FROM_SCRATCH, NO_RETURN
from regcourse.questions import Question, Steps, case

from . import simulation_checks as checks

# Large samples are summed up where they are drawn, so that only a few numbers travel.
SPREAD_OF_X = """
    X, y = simulate_sin_data(n, sd, seed)
    counts, edges = np.histogram(X, bins=20, range=(-2 * np.pi, 2 * np.pi))
    np.min(X), np.max(X), len(np.unique(X)), counts
"""
SIZE_OF_NOISE = """
    datasets = [simulate_sin_data(n, sd, seed) for sd in sds]
    noises = [np.ravel(y) - np.sin(np.ravel(X)) for X, y in datasets]
    [(noise.mean(), noise.std()) for noise in noises]
"""
SHAPE_OF_NOISE = """
    X, y = simulate_sin_data(n, sd, seed)
    noise = np.ravel(y) - np.sin(np.ravel(X))
    sizes = np.abs(noise - noise.mean())
    noise.std(), sizes.mean(), sizes.max()
"""
INDEPENDENCE = """
    X, y = simulate_sin_data(n, sd, seed)
    noise = np.ravel(y) - np.sin(np.ravel(X))
    len(np.unique(noise.round(8))), np.mean(noise[1:] * noise[:-1]) / sd**2
"""
EACH_SEED = "[simulate_sin_data(n, sd, seed) for seed in seeds]"


# A repeat follows another seed than its first use did, which shows state left by a call.
EXAMPLES = [
    case(n=3, sd=0.25, seed=1, part="X", check=checks.column_in_range),
    case(SPREAD_OF_X, n=3000, sd=0.25, seed=2, part="X", check=checks.uniform),
    case(n=3, sd=0.25, seed=1, part="y", check=checks.flat_targets),
    case(n=3, sd=0, seed=1, part="y", check=checks.pure_signal),
    case(SIZE_OF_NOISE, n=1000, sds=[0.25, 3.0], seed=3, part="y", check=checks.noise_size),
    # The noise is so large here that a wrong signal cannot pass for a wrong distribution.
    case(SHAPE_OF_NOISE, n=3000, sd=40.0, seed=4, part="y", check=checks.bell_shaped),
    case(INDEPENDENCE, n=1000, sd=5.0, seed=5, part="y", check=checks.independent),
    case(EACH_SEED, n=3, sd=1, seeds=[1, 2, 1], part="seed", check=checks.follows_seed),
    case(EACH_SEED, n=3, sd=1, seeds=[7, 0, 42, 0, 7], part="seed", check=checks.follows_seed),
]


def cases(rng):
    a, b, c = rng.integers(10_000, 2**31, 3).tolist()
    yield case(n=2, sd=0.5, seed=a, part="X", check=checks.column_in_range)
    yield case(SPREAD_OF_X, n=1000, sd=2, seed=b, part="X", check=checks.uniform)
    yield case(n=37, sd=0.0, seed=b, part="y", check=checks.pure_signal)
    yield case(SIZE_OF_NOISE, n=3000, sds=[0.02, 7], seed=c, part="y", check=checks.noise_size)
    # The long seed equals 1 in its last decimal digits and in its last bits.
    seeds = [1, 0, a, 123, 2, 655_360_001, 0, a, 1]
    yield case(EACH_SEED, n=4, sd=0.5, seeds=seeds, part="seed", check=checks.follows_seed)


STEPS = Steps(
    """
    rng = $rng
    X = $X
    noise = $noise
    y = $y
    $end
    """,
    rng="np.random.default_rng(seed)",
    X="rng.uniform(-2 * np.pi, 2 * np.pi, (n, 1))",
    noise="rng.normal(0, sd, n)",
    y="np.sin(X[:, 0]) + noise",
    end="return X, y",
)
slip = STEPS.slip
in_X, in_y, in_seed = (partial(slip, costs=part) for part in ("X", "y", "seed"))
EVERY_PART = ["X", "y", "seed"]

SIMULATE_SIN_DATA = Question(
    "simulate_sin_data(n, sd, seed)",
    from_scratch=True,
    examples=EXAMPLES,
    cases=cases,
    mistakes=[
        slip(checks.SWAPPED, end="return y, X", costs=["X", "y"]),
        slip(
            checks.SAMPLES,
            X="rng.uniform(-2 * np.pi, 2 * np.pi, (n := 100, 1))",
            costs=["X", "y"],
        ),
        in_X(checks.FLAT_X, end="return X[:, 0], y"),
        in_y(checks.COLUMN_Y, y="np.sin(X) + noise.reshape(n, 1)"),
        in_y(checks.SQUARE_Y, y="np.sin(X) + noise"),
        in_X(checks.RANGE, X="rng.uniform(0, 2 * np.pi, (n, 1))"),
        in_X(checks.RANGE, X="rng.uniform(-np.pi, np.pi, (n, 1))"),
        in_X(checks.RANGE, X="rng.uniform(-6, 6, (n, 1))"),
        in_X(checks.RANGE, X="rng.normal(0, 2 * np.pi, (n, 1))"),
        in_X(checks.WHOLE_X, X="rng.integers(-6, 7, (n, 1))"),
        in_X(checks.GRID, X="np.linspace(-2 * np.pi, 2 * np.pi, n).reshape(n, 1)"),
        in_X(checks.GRID, X="rng.permutation(np.linspace(-2 * np.pi, 2 * np.pi, n))[:, None]"),
        in_X(checks.ROW_X, end="return X.T, y"),
        in_y(checks.COSINE, y="np.cos(X[:, 0]) + noise"),
        in_y(checks.DEGREES, y="np.sin(np.radians(X[:, 0])) + noise"),
        in_y(checks.STRETCHED, y="np.sin(2 * np.pi * X[:, 0]) + noise"),
        in_y(checks.NO_NOISE, y="np.sin(X[:, 0])"),
        in_y(checks.NO_SINE, y="X[:, 0] + noise"),
        in_y(checks.MULTIPLIED, y="np.sin(X[:, 0]) * noise"),
        in_y(checks.INSIDE, y="np.sin(X[:, 0] + noise)"),
        in_y(checks.ONE_DRAW, noise="rng.normal(0, sd)"),
        in_y(checks.SD_SQUARED, noise="rng.normal(0, sd**2, n)"),
        in_y(checks.SD_ROOT, noise="rng.normal(0, np.sqrt(sd), n)"),
        in_y(checks.SD_AS_MEAN, noise="rng.normal(sd, size=n)"),
        in_y(checks.SD_IGNORED, noise="rng.normal(0, 0.25, n)"),
        in_y(checks.NOT_NORMAL, noise="rng.uniform(-sd, sd, n)"),
        in_y(checks.NOT_NORMAL, noise="sd * rng.random(n)"),
        in_y(checks.NOT_NORMAL, noise="rng.uniform(-sd, sd, n) * np.sqrt(3)"),
        in_y(checks.NOT_NORMAL, noise="rng.laplace(0, sd / np.sqrt(2), n)"),
        in_seed(checks.UNSEEDED, rng="np.random.default_rng()"),
        in_seed(checks.HALF_SEEDED, noise="np.random.normal(0, sd, n)"),
        in_seed(checks.HALF_SEEDED, noise="np.random.default_rng(0).normal(0, sd, n)"),
        in_seed(checks.FIXED_SEED, rng="np.random.default_rng(42)"),
        in_seed(checks.SEED_ZERO, rng="np.random.default_rng(seed or None)"),
        in_seed(checks.SEED_ZERO, rng="np.random.default_rng(seed or 42)"),
        in_X(checks.SAME_X, X="np.full((n, 1), rng.uniform(-6, 6))"),
        slip(checks.TWO_ARRAYS, end="return X, y, noise", costs=EVERY_PART),
        slip(NO_RETURN, end="print(X, y)", costs=EVERY_PART),
        slip(
            FROM_SCRATCH.format("SciPy"),
            end="from scipy.stats import norm\n"
            "return X, np.sin(X[:, 0]) + sd * norm.rvs(size=n, random_state=rng)",
            costs=EVERY_PART,
        ),
    ],
    variants=[
        """
        np.random.seed(seed)
        X = np.random.uniform(low=-2 * np.pi, high=2 * np.pi, size=(n, 1))
        return X, (np.sin(X) + np.random.normal(0, sd, (n, 1))).ravel()
        """,
        """
        import math, random
        generator = random.Random(seed)
        X, y = [], []
        for _ in range(n):
            x = generator.uniform(-math.tau, math.tau)
            X.append([x])
            y.append(math.sin(x) + generator.gauss(0, sd))
        return X, y
        """,
        """
        state = np.random.RandomState(seed)
        noise = sd * state.randn(n)
        x = (state.rand(n) - 0.5) * 4 * np.pi
        return [x[:, None], np.sin(x) + noise]
        """,
        """
        for_x, for_noise = np.random.default_rng(seed).spawn(2)
        x = np.sort(for_x.uniform(-2 * np.pi, 2 * np.pi, n))
        return x.reshape(-1, 1), for_noise.normal(np.sin(x), sd)
        """,
    ],
)
