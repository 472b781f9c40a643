"""Makes a student's text and outputs safe to show, since the formgrader shows them as they are."""

import re
from collections.abc import Collection
from typing import Any

import nh3

IMAGES = ("image/png", "image/jpeg")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\s]+")
# MathJax can make links and styles, and macros that make them.
_TEX = re.compile(
    r"\\(?=(href|url|require|[egx]?def|let|(re)?new(command|environment)|DeclareMathOperator"
    r"|unicode|style|class|cssId|mmlToken|bbox)(?![A-Za-z]))"
)
_LINK = re.compile(
    r"!\[[\w .-]{0,200}\]\(attachment:(?P<file>[\w%.-]{1,200})\)|!\[|\]:|\]\((https?://)?"
)
_HTML = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"a", "area", "img", "map"},
    attributes={"td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}},
)


def inert_markdown(text: str, attached: Collection[str] = ()) -> str:
    """A space is enough to keep a tag or a link as text, and formulas still read the same."""

    def defuse(found: re.Match[str]) -> str:
        if found["file"] and found["file"] in attached:
            return found[0]
        return re.sub(r"!(?=\[)|\](?=:|\((?!https?://))", r"\g<0> ", found[0])

    text = re.sub(r"<(?=[A-Za-z/!?])", "< ", _TEX.sub(r"\\ ", text))
    return _LINK.sub(defuse, text)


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
