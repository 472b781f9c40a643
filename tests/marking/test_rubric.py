import pytest

from regcourse.assignment.rubric import Item, read_rubric, task_text


def cell(source, kind="markdown", **flags):
    return {"cell_type": kind, "source": source, "metadata": {"nbgrader": flags}}


def test_a_markdown_cell_is_split_into_model_answer_note_and_items():
    rubric = read_rubric(
        cell(
            "**Model answer.** It is $R^2$.\n\n**Rubric.** Numbers vary.\n\n"
            "- 1 point: names `sd`,\n  and says why.\n- 2 points: *compares*.\n\nBe kind."
        )
    )
    assert rubric.model_answer == "It is $R^2$."
    assert rubric.note.split("\n\n")[0] == "Numbers vary." and rubric.note.endswith("Be kind.")
    assert rubric.items == (Item("names `sd`, and says why.", 1), Item("*compares*.", 2))


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("1 point: right", 1),
        ("* 0.5 points: right", 0.5),
        ("2. 1,5 Points: right", 1.5),
        ("- **2 points:** right", 2),
        ("- **2 pts**: right", 2),
        ("- -1 point: right", -1),
    ],
)
def test_items_as_people_type_them(line, points):
    assert read_rubric(cell(f"Text.\r\n{line}\r\n")).items == (Item("right", points),)


def test_in_code_the_items_are_comments_and_the_code_is_the_model_answer():
    source = (
        "### BEGIN SOLUTION\n# Rubric:\n# 1 point: prints it.\n"
        "rubric: int = 1\n# why\nif rubric:\n    print(1)\n### END SOLUTION"
    )
    rubric = read_rubric(cell(source, "code"))
    assert rubric.items == (Item("prints it.", 1),)
    assert rubric.model_answer == "rubric: int = 1\n# why\nif rubric:\n    print(1)"


def test_a_cell_with_no_items_is_all_model_answer():
    rubric = read_rubric(cell("Rubrics help. At 1 point the line bends."))
    assert (rubric.model_answer, rubric.items) == ("Rubrics help. At 1 point the line bends.", ())


def test_a_tasks_rubric_is_its_mark_scheme():
    source = "Plot it.\n=== BEGIN MARK SCHEME ===\nA line.\n1 point: axes\n=== END MARK SCHEME ==="
    task = cell(source, task=True)
    assert (read_rubric(task).model_answer, read_rubric(task).items) == (
        "A line.",
        (Item("axes", 1),),
    )
    assert task_text(task).strip() == "Plot it."
