import shutil

import pytest


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    from marking_class import hand_in_class
    from support import grade_class

    from regcourse.course import Course
    from regcourse.scaffold import init_course

    folder = tmp_path_factory.mktemp("marking") / "course"
    init_course(folder)
    for heavy in ("notebooks", "docs"):
        shutil.rmtree(folder / heavy)
    hand_in_class(Course(folder))
    grade_class(Course(folder))
    return folder


@pytest.fixture
def graded(graded_once, tmp_path):
    """A copy of the graded class."""
    from regcourse.course import Course

    return Course(shutil.copytree(graded_once, tmp_path / "graded"))
