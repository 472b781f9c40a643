"""Turns Markdown, formulas and code into HTML that is safe whoever wrote them."""

import re
from functools import cache, lru_cache
from typing import Any

import mistune
import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from regcourse.points import points

LONGEST = 50_000
_MATHML = """
    math mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover
    mtable mtr mtd mstyle
"""
_FORMULA = nh3.Cleaner(
    tags=set(_MATHML.split()),
    attributes={"*": {"display", "mathvariant", "stretchy", "accent", "fence", "width"}},
)
_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


def _formula(tex: str, display: str) -> str:
    try:
        return _FORMULA.clean(convert(tex, display=display))
    except Exception:  # it raises a dozen kinds for TeX that it cannot read
        return f"<code>{escape(tex)}</code>"


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str) -> str:
        return _formula(text, "inline")

    def block_math(self, text: str) -> str:
        return _formula(text, "block")

    def heading(self, text: str, level: int, **attributes: Any) -> str:
        return super().heading(text, min(level + 2, 6))

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f"[picture: {text}]"  # attached pictures are shown below the text


_markdown = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["table", "math"])


@lru_cache(maxsize=512)
def markdown(text: str) -> Markup:
    if len(text) > LONGEST:
        return Markup("<pre>{}</pre>").format(text)
    # Jupyter takes $$...$$ on one line for a block, and mistune does not.
    text = re.sub(r"(?m)^\$\$\s*([^$]+?)\s*\$\$$", r"\n$$\n\1\n$$\n", text)
    return Markup(_markdown(text))


@lru_cache(maxsize=512)
def code(text: str) -> Markup:
    return escape(text) if len(text) > LONGEST else Markup(highlight(text, _LEXER, _FORMATTER))


def _hint(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("regcourse.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "markdown": markdown,
        "code": code,
        "hint": _hint,
        "points": points,
        "plain": lambda text: re.sub(r"\x1b\[[\d;]*m", "", text),
    }
    environment.globals["code_colours"] = Markup("".join(_FORMATTER.get_token_style_defs(".code")))
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
