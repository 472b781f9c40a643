"""Fills the pages' templates. Every filter gives HTML that is safe whoever wrote the text."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from regcourse.pages.outputs import outputs, plain
from regcourse.pages.prose import LONGEST, markdown, phrase
from regcourse.points import points

_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


@lru_cache(maxsize=512)
def code(text: str) -> Markup:
    return escape(text) if len(text) > LONGEST else Markup(highlight(text, _LEXER, _FORMATTER))


def _hint(text: str) -> Markup:
    """Plain text in which backticks mark code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _as_typed(text: str) -> Markup:
    return Markup('<span class="as-typed">{}</span>').format(text)


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "markdown": markdown,
        "phrase": phrase,
        "code": code,
        "hint": _hint,
        "as_typed": _as_typed,
        "outputs": outputs,
        "points": points,
        "plain": plain,
    }
    styles = files("regcourse.pages").joinpath("templates/rendered.css").read_text("utf-8")
    colours = "".join(_FORMATTER.get_token_style_defs(".code"))
    environment.globals["code_colours"] = Markup(styles + colours)
    return environment


def render(template: str, *, package: str = "regcourse.pages", **values: Any) -> str:
    """`template` is a file in the package's templates/ folder."""
    return _environment(package).get_template(template).render(values)
