"""TeX as MathML, which browsers draw with no script and no network."""

import html
import re
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element
from markupsafe import escape

_TAGS = """
    math mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover
    mtable mtr mtd mstyle mphantom
"""
_ATTRIBUTES = """
    display displaystyle mathvariant stretchy accent accentunder fence form width linethickness
    minsize maxsize columnalign columnspacing notation lspace rspace
"""
_CLEANER = nh3.Cleaner(tags=set(_TAGS.split()), attributes={"*": set(_ATTRIBUTES.split())})
# latex2mathml lays out only some environments in rows. These mean the same as one of those.
_ALIGNED = re.compile(r"\\(begin|end)\{(?:align(?:ed)?|(?:eqnarray|flalign|split))\*?\}")
_GATHERED = re.compile(r"\\(begin|end)\{(?:gather(?:ed)?|multline)\*?\}")
_EQUATION = re.compile(r"\\(?:begin|end)\{equation\*?\}|\\(?:nonumber|notag)\b|\\label\{[^{}]*\}")
_BARS = "|‖"
_OVERLINES = "¯―"


def mathml(tex: str, block: bool) -> str:
    """A formula that scrolls if it is too wide; or its source, if that cannot be read."""
    try:
        tree = convert_to_element(_in_rows(tex), display="block" if block else "inline")
        for element in tree.iter():
            element.text = html.unescape(element.text or "")
        for element in tree.iter():
            _mend(element)
        formula = _CLEANER.clean(tostring(tree, encoding="unicode"))
    except Exception:  # it raises a dozen kinds for TeX that it cannot read
        return f"<code>{escape(tex)}</code>"
    size = "block" if block else "long" if len("".join(tree.itertext())) > 20 else "short"
    return f'<span class="formula {size}">{formula}</span>'


def _in_rows(tex: str) -> str:
    tex = _EQUATION.sub("", tex)
    tex = _GATHERED.sub(r"\\\1{matrix}", _ALIGNED.sub(r"\\\1{align*}", tex))
    if r"\\" in tex and r"\begin" not in tex and r"\substack" not in tex:
        return rf"\begin{{matrix}}{tex}\end{{matrix}}"
    return tex


def _mend(element: Element) -> None:
    """Browsers draw MathML Core, which leaves out some of what latex2mathml counts on."""
    text = element.text or ""
    if element.tag == "mo" and text and text in _BARS:
        element.attrib |= {"lspace": "0.05em", "rspace": "0.05em"}
        element.attrib.setdefault("stretchy", "false")
    elif element.tag == "mo" and len(text) > 1 and text.isalpha():  # max, \operatorname
        element.attrib |= {"lspace": "0.1em", "rspace": "0.15em"}
    elif element.tag == "mo" and text and text in "()[]{}" and "minsize" not in element.attrib:
        element.attrib.setdefault("stretchy", "false")
    elif element.tag == "menclose":
        element.tag = "mrow"  # the style sheet draws its box
    elif element.tag == "mover" and len(element) == 2:
        _mend_accent(element)


def _mend_accent(element: Element) -> None:
    base, mark = element
    if mark.text and mark.text in _OVERLINES:
        # No character stretches in every font, so the style sheet draws the line.
        element.tag, element.attrib = "mrow", {"notation": "top"}
        element.remove(mark)
    elif mark.text == "^" and len("".join(base.itertext())) == 1:
        mark.text = "ˆ"
        mark.set("stretchy", "false")
        element.set("accent", "true")
