import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from regcourse.pages.outputs import outputs
from regcourse.pages.prose import markdown, phrase
from regcourse.sanitize import inert_markdown

PNG = "iVBORw0KGgo" + "A" * 60_000  # longer than the longest text that is read as Markdown
ADDRESS = f"data:image/png;base64,{PNG}"


def shown(text, attachments=None):
    """As a student's text reaches a page: through the graded notebook."""
    return BeautifulSoup(markdown(inert_markdown(text, attachments), attachments), "html.parser")


@pytest.mark.parametrize(
    "picture",
    [
        f"![image.png]({ADDRESS})",
        f'![my plot (1)!]({ADDRESS} "title")',
        f'<img width="300" src="{ADDRESS}" onerror="x"/>',
        f"\n\n[image1]: <{ADDRESS}>\n\n",
    ],
    ids=["Colab", "titled", "tag", "reference"],
)
def test_a_pasted_picture_stays_a_picture(picture):
    text = f"See **this**: {picture}"
    assert f"]({ADDRESS})" in inert_markdown(text)
    page = shown(text)
    assert [image["src"] for image in page("img")] == [ADDRESS]
    assert page.strong.text == "this" and len(page.text) < 30


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.png", "![a](attachment:a.png)"),
        ("my plot (1).png", "![a](attachment:my plot (1).png)"),
        ("größe 1.png", "![a](attachment:gr%C3%B6%C3%9Fe%201.png)"),
        ("a.png", '<img src="attachment:a.png" width=20>'),
        ("a.png", "It is not named in the text."),
    ],
)
def test_an_attachment_is_shown_once(name, text):
    assert [i["src"] for i in shown(text, {name: {"image/png": PNG}})("img")] == [ADDRESS]


def test_no_other_picture_is_kept():
    text = "![a](https://example.org/a.png) ![b](data:text/html;base64,AAAA) ![c](attachment:c)"
    assert not shown(text)("img") and "![" not in inert_markdown(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("So\n$$\\begin{aligned} a &= b \\\\\n &= c \\end{aligned}$$ holds.", 2),
        ("\\begin{align}\na &= b \\\\\n- c &= d\n\\end{align}", 2),
        ("- item\n  $$\n  a \\\\ b \\\\ c\n  $$", 3),
        ("> $$\n> a_1 * b_1 * c\n> $$", 0),
        ("$ \\sqrt[3]{27} $", 0),
        ("| a | b |\n|---|---|\n| $|y - \\bar y|$ | 2 |", 0),
    ],
)
def test_formulas_are_read_wherever_jupyter_reads_them(text, rows):
    page = shown(text)
    assert len(page("math")) == 1 and len(page("mtr")) == rows
    assert not re.search(r"[$&\\>]", page.text)


@pytest.mark.parametrize("text", ["It costs $5 and $10.", "`$a$`", "```\n$a$\n```", "    $a<1$"])
def test_money_and_code_are_no_formulas(text):
    page = shown(text)
    assert not page("math") and page.text.strip() == text.strip("` \n")


def test_a_phrase_has_code_and_formulas_but_no_paragraph():
    assert re.fullmatch(r"names <code>sd</code> and <span.*</span>", phrase("names `sd` and $k$"))


PIECES = [
    *"$`\"'<>[]()!\n\\|", "$$", "<script>", "<img src=x onerror=a>", "](javascript:a)", "<sub>",
    "$\\text{<b onclick=a>}$", "$\\href{javascript:a}{b}$", '[a](http://a "$x$")', "<http://a$x$>",
    "![a](data:image/png;base64,AAAA)", "```", "&#xe000;0&#xe001;", " onclick=a ", "[a](http://$x$)",
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_text_stays_text(text):
    for page in (shown(text), BeautifulSoup(markdown(text), "html.parser")):
        for tag in page(True):
            assert tag.name not in ("script", "b")
            assert not any(name.startswith("on") for name in tag.attrs)
            assert tag.get("href", "http").startswith("http") and "<" not in tag.get("href", "")
            assert tag.get("src", "data:image/").startswith("data:image/")


def test_a_long_print_is_folded_and_nothing_is_lost():
    text = "\n".join(f"<line {number}>" for number in range(3000))
    [output] = outputs({"outputs": [{"output_type": "stream", "name": "stdout", "text": text}]})
    start, rest = BeautifulSoup(output.html, "html.parser")("pre")
    assert start.text.count("\n") < 30 and f"{start.text}\n{rest.text}" == text
