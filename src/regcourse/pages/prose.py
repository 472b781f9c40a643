"""Markdown as Jupyter reads it, as HTML that is safe whoever wrote it."""

import re
import secrets
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import mistune
import nh3
from markupsafe import Markup, escape

from regcourse.pages.formulas import mathml
from regcourse.sanitize import PLAIN_TAG, Picture, picture_addresses, replace_pictures

LONGEST = 50_000  # characters, pictures aside; longer text is shown as it was typed
# No text can spell a placeholder, not even with character references.
_OPEN, _CLOSE = f"\ue000{secrets.token_hex(4)}:", "\ue001"
_PLACEHOLDER = re.compile(f"{_OPEN}(\\d+){_CLOSE}")
_ONE_PARAGRAPH = r"(?:\\.|(?!\n[ \t]*\n)[^\\$`]){1,4000}?"
_CODE_OR_FORMULA = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^[ \t>]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`+)(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
    r"|\\\$"
    r"|\$\$(?P<block>.{1,4000}?)\$\$"
    r"|\\\\\[(?P<bracketed>.{1,4000}?)\\\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{1,4000}?\\end\{(?P=name)\})"
    r"|\\\\\((?P<parenthesised>.{1,4000}?)\\\\\)"
    rf"|\$(?P<inline>{_ONE_PARAGRAPH})\$(?!\d)",  # "$5 and $10" is money
    re.MULTILINE | re.DOTALL,
)


class _SetAside:
    """Formulas and pictures wait here, so that Markdown does not read their bars and stars."""

    def __init__(self) -> None:
        self.typed: list[str] = []
        self.shown: list[str] = []

    def add(self, typed: str, shown: str) -> str:
        self.typed.append(typed)
        self.shown.append(shown)
        return f"{_OPEN}{len(self.shown) - 1}{_CLOSE}"

    def formula(self, found: re.Match[str]) -> str:
        block = found["block"] or found["bracketed"] or found["environment"]
        tex = block or found["inline"] or found["parenthesised"]
        if not tex or _OPEN in tex:
            return found[0]
        return self.add(found[0], mathml(re.sub(r"\n[ \t]*>", "\n", tex), block=bool(block)))

    def as_shown(self, html: str) -> str:
        return _PLACEHOLDER.sub(lambda found: self.shown[int(found[1])], html)

    def as_typed(self, html: str) -> str:
        return _PLACEHOLDER.sub(lambda found: escape(self.typed[int(found[1])]), html)


class _Renderer(mistune.HTMLRenderer):
    def heading(self, text: str, level: int, **attributes: Any) -> str:
        return super().heading(text, min(level + 2, 6))

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f"[picture: {text}]"  # one on the web would tell its host who is looking

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, url)  # a title could hold a placeholder, inside a tag

    def inline_html(self, html: str) -> str:
        return html if PLAIN_TAG.fullmatch(html) else str(escape(html))


_parse = mistune.create_markdown(
    renderer=_Renderer(escape=True), plugins=["table", "strikethrough"]
)
# It also closes what the writer left open.
_CLEANER = nh3.Cleaner(
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
)
_CODE = re.compile(r"<code>.*?</code>", re.DOTALL)


def markdown(text: str, attachments: Mapping[str, Any] | None = None) -> Markup:
    """A cell's `attachments` appear where the text names them, and otherwise below it."""
    if not attachments and len(text) < LONGEST:
        return _remembered(text)
    return _markdown(text, attachments or {})


@lru_cache(maxsize=512)
def _remembered(text: str) -> Markup:
    return _markdown(text, {})


def _markdown(text: str, attachments: Mapping[str, Any]) -> Markup:
    aside = _SetAside()
    unused = picture_addresses(attachments)

    def set_aside(picture: Picture) -> str:
        source = picture.data or unused.pop(picture.attachment, "")
        shown = _image(picture.alt, source) if source else escape(f"[picture: {picture.alt}]")
        return aside.add(f"[picture: {picture.alt}]", shown)

    text = replace_pictures(text, set_aside)
    if len(text) > LONGEST:
        html = f"<pre>{escape(text)}</pre>"
    else:
        html = _CLEANER.clean(str(_parse(_CODE_OR_FORMULA.sub(aside.formula, text))))
        html = _CODE.sub(lambda code: aside.as_typed(code[0]), html)
        html = html.replace("<table>", '<div class="scrolls"><table>')
        html = html.replace("</table>", "</table></div>")
    html = aside.as_shown(html)
    return Markup(html + "".join(_image(n, url) for n, url in unused.items() if url not in html))


def _image(alt: str, source: str) -> str:
    return f'<img alt="{escape(alt)}" src="{source}">'


def phrase(text: str) -> Markup:
    """One line of Markdown, such as a rubric item, with no paragraph around it."""
    return Markup(markdown(text).strip().removeprefix("<p>").removesuffix("</p>"))
