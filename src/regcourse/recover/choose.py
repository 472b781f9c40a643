"""From a student's files to one rebuilt notebook for each notebook of the assignment."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from regcourse.assignment.cells import landmarks
from regcourse.assignment.model import Assignment, Template
from regcourse.errors import Refusal
from regcourse.reasons import AnyReason
from regcourse.reasons.recovering import (
    DamagedFile,
    MissingNotebook,
    RivalCopies,
    UnfamiliarNotebook,
    quoted,
)
from regcourse.recover.align import answer_names
from regcourse.recover.notebooks import Found, find_notebooks
from regcourse.recover.rebuild import Rebuilt, rebuild

DOCUMENTS = {".doc", ".docx", ".jpeg", ".jpg", ".md", ".odt", ".pages", ".pdf", ".rtf", ".txt"}


@dataclass
class Submission:
    notebooks: list[Rebuilt]
    files: dict[str, bytes]  # what the code finds in its folder
    doubts: list[AnyReason]


def _identify(path: str, theirs: set[str], assignment: Assignment) -> str:
    """The "assignment/notebook" of the course that has these landmarks, if any."""

    def likeness(key: str) -> tuple[int, bool, bool]:
        named_so = PurePosixPath(key).name.lower() == PurePosixPath(path).stem.lower()
        ours = key.startswith(f"{assignment.name}/")
        return len(theirs & assignment.landmarks[key]), ours, named_so

    best = max(assignment.landmarks, key=likeness)
    return best if likeness(best)[0] else ""


def _is_stranger(theirs: set[str], template: Template) -> bool:
    """Whether it shares too little with the release for a missing answer to mean a blank one."""
    released = template.released["cells"]
    wanted = {f"def {name}" for cell in released for name in answer_names(cell)}
    if 2 * len(theirs & wanted) > len(wanted):
        return False
    ours = landmarks(released)
    return 4 * len(theirs & ours) < len(ours)


def _nothing_to_grade(found: Found, assignment: Assignment) -> Refusal:
    problems = [f"{quoted(path)} {damage}" for path, damage in found.damaged.items()]
    for path, cells in found.notebooks.items():
        origin = _identify(path, landmarks(cells), assignment).rpartition("/")[2]
        what = f"is {origin}, not" if origin else "has none of the questions of"
        problems.append(f"{quoted(path)} {what} {assignment.name}")
    if not problems:
        names = ", ".join(map(quoted, list(found.others)[:3]))
        problems = [f"There is no notebook, only {names}" if names else "Nothing was handed in"]
    return Refusal(
        f"{'; '.join(problems[:3])}. Save {assignment.name}'s .ipynb file and hand it in."
    )


def _documents(found: Found, assignment: Assignment) -> list[str]:
    """Other files that may hold written answers."""
    own = (path for path in found.others if PurePosixPath(path).name not in assignment.support)
    return [path for path in own if PurePosixPath(path).suffix.lower() in DOCUMENTS][:5]


def choose(files: Mapping[str, bytes], assignment: Assignment) -> Submission:
    found = find_notebooks(files)
    by_origin = defaultdict(list)
    known_by = {path: landmarks(cells) for path, cells in found.notebooks.items()}
    for path, theirs in known_by.items():
        by_origin[_identify(path, theirs, assignment)].append(path)
    documents = _documents(found, assignment)
    notebooks, folders = [], []
    doubts: list[AnyReason] = []
    for template in assignment.templates:
        paths = by_origin[f"{assignment.name}/{template.name}"]
        copies = {path: rebuild(found.notebooks[path], template, documents) for path in paths}
        if not copies:
            notebooks.append(rebuild([], template))
            doubts.append(MissingNotebook(template.name))
            continue
        paths.sort(key=lambda path: PurePosixPath(path).stem != template.name)
        best = max(paths, key=lambda path: (copies[path].answered, bool(copies[path].work)))
        notebooks.append(copies[best])
        folders.append(PurePosixPath(best).parent)
        rivals = [p for p in paths if copies[p].answered and copies[p].work != copies[best].work]
        if rivals:
            doubts.append(RivalCopies(best, rivals[0]))
        if _is_stranger(known_by[best], template):
            doubts.append(UnfamiliarNotebook(best, template.name))
    if not folders or (found.damaged and not any(notebook.work for notebook in notebooks)):
        if folders:
            found.notebooks.clear()
        raise _nothing_to_grade(found, assignment)
    doubts += [DamagedFile(p, why) for p, why in list(found.damaged.items())[:3]]
    own = {
        str(file.relative_to(folders[0])): data
        for name, data in found.others.items()
        if (file := PurePosixPath(name)).is_relative_to(folders[0]) and ".." not in file.parts
    }
    kept = {name: own[name] for name in assignment.editable if name in own}
    return Submission(notebooks, own | assignment.support | kept, doubts)
