"""Makes a student's text and outputs safe to show, since the formgrader shows them as they are."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import nh3

IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
PLAIN_TAG = re.compile(r"<br ?/?>|</?su[bp]>")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\s]+")
# MathJax can make links and styles, and macros that make them.
_TEX = re.compile(
    r"\\(?=(href|url|require|[egx]?def|let|(re)?new(command|environment)|DeclareMathOperator"
    r"|unicode|style|class|cssId|mmlToken|bbox)(?![A-Za-z]))"
)
_DATA = rf"data:(?:{'|'.join(IMAGES)}|image/jpg);base64,[A-Za-z0-9+/=\n]++"
_ALT = r"!\[(?P<alt>[^\[\]\n]{0,300})\]"
_PICTURES = [
    re.compile(rf"{_ALT}\(<?(?P<source>{_DATA})>?(?: +\"[^\"\n]{{0,300}}\")?\)"),
    re.compile(rf"{_ALT}\(<?(?P<source>attachment:(?:[^()<>\n]|\(\w*\)){{1,300}})>?\)"),
    re.compile(
        rf"<img\s(?P<alt>)[^<>]{{0,300}}?src=[\"']?"
        rf"(?P<source>{_DATA}|attachment:[^\"'<>\n]{{1,300}})[^<>]{{0,300}}>"
    ),
    # The foot of a reference, as a word processor's export writes it.
    re.compile(rf"(?m)^\[(?P<alt>[^\[\]\n]{{1,300}})\]: *<?(?P<source>{_DATA})>?"),
]
_KEPT_OR_LINK = re.compile(
    rf"(?P<kept>!\[[\w .-]*\]\((?:{_DATA}|attachment:(?P<file>[A-Za-z0-9_.-]+))\))"
    r"|!\[|\]:|\]\((https?://)?"
)
_HTML = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"a", "area", "img", "map"},
    attributes={"td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}},
)


@dataclass(frozen=True)
class Picture:
    """One that is inside the notebook: pasted as a `data:` address, or attached to its cell."""

    alt: str
    data: str = ""
    attachment: str = ""


def replace_pictures(text: str, replacement: Callable[[Picture], str]) -> str:
    def replace(found: re.Match[str]) -> str:
        alt, source = re.sub(r"[^\w .-]", "", found["alt"]), found["source"]
        if source.startswith("data:"):
            data = source.replace("\n", "").replace("image/jpg;", "image/jpeg;")
            return replacement(Picture(alt, data=data))
        name = re.sub(r' +".*"$', "", source.removeprefix("attachment:"))
        return replacement(Picture(alt, attachment=unquote(name)))

    for pattern in _PICTURES:
        text = pattern.sub(replace, text)
    return text


def picture_addresses(attachments: Mapping[str, Any]) -> dict[str, str]:
    """A `data:` address for each attachment that is a picture, by its name."""
    return {
        unquote(name): f"data:{kind};base64,{''.join(data.split())}"
        for name, bundle in attachments.items()
        for kind, data in inert_images(bundle).items()
    }


def inert_markdown(text: str, attachments: Mapping[str, Any] | None = None) -> str:
    """A space is enough to keep a tag or a link as text, and formulas still read the same."""
    attached = attachments or {}
    unused = picture_addresses(attached)

    def plainly(picture: Picture) -> str:
        name = picture.attachment
        if name in attached and re.fullmatch(r"[A-Za-z0-9_.-]+", name):
            return f"![{picture.alt}](attachment:{name})"
        # nbconvert stops at an attachment that it cannot find, as it cannot "my plot.png".
        data = picture.data or unused.pop(name, "")
        return f"![{picture.alt}]({data})" if data else f"(missing picture: {picture.alt})"

    def defuse(found: re.Match[str]) -> str:
        if found["kept"] and (not found["file"] or found["file"] in attached):
            return found[0]
        return re.sub(r"!(?=\[)|\](?=:|\((?!https?://))", r"\g<0> ", found[0])

    text = _TEX.sub(r"\\ ", replace_pictures(text, plainly))
    text = re.sub(rf"(?!{PLAIN_TAG.pattern})<(?=[A-Za-z/!?])", "< ", text)
    return _KEPT_OR_LINK.sub(defuse, text)


def inert_images(bundle: dict[str, Any]) -> dict[str, str]:
    found = {kind: bundle.get(kind) for kind in IMAGES}
    return {k: v for k, v in found.items() if isinstance(v, str) and _BASE64.fullmatch(v)}


def _text(value: Any) -> str:
    return str(value).encode(errors="replace").decode()


def inert_outputs(items: Any) -> list[dict[str, Any]]:
    """Notebook outputs from whatever the student's process sent."""
    outputs: list[dict[str, Any]] = []
    for item in items[:200] if isinstance(items, list) else []:
        if isinstance(item, dict) and isinstance(bundle := item.get("data"), dict):
            data = inert_images(bundle) | {"text/plain": _text(bundle.get("text/plain", ""))}
            if "text/html" in bundle:
                data["text/html"] = _TEX.sub(
                    r"\\ ", _HTML.clean(_text(bundle["text/html"])[: 10**5])
                )
            if "text/markdown" in bundle:
                data["text/markdown"] = inert_markdown(_text(bundle["text/markdown"])[: 10**5])
            outputs.append({"output_type": "display_data", "data": data, "metadata": {}})
        elif isinstance(item, dict):
            name = "stderr" if item.get("name") == "stderr" else "stdout"
            outputs.append({"output_type": "stream", "name": name, "text": _text(item.get("text"))})
    return outputs
