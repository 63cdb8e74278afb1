"""Reads a template or a module for its messages, and for what a translator would miss."""

import ast
import re
from html.parser import HTMLParser
from typing import NamedTuple

from jinja2 import nodes

# Each function that marks text, and where its context and its forms are among its arguments.
MARKS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"], (None, [0])),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], (0, [1])),
    "ngettext": (None, [0, 1]),
    "counted": (None, [1, 2]),
}
PLACEHOLDER = re.compile(r"%\((\w+)\)s")
WORD = re.compile(r"[^\W\d_]{2}|à")
FRENCH = re.compile(
    r"[À-ÖØ-öø-ÿœ]|\w’\w"
    r"|(?<!\S)(les?|la|de|du|des|une?|et|ou|se|aux?|sur|par|pour|dans|avec|sans)\s"
)
SENTENCE = re.compile(r"\W*[A-Z][a-z]+(?![\w/.-]*[A-Z_/\d])\b")
ENGLISH = re.compile(r"\b(the|is|of|to|and|not|has|must|no|with|for|call)\b")
# The same in every language: a name, an attribute that a macro writes, and what programs read.
NEUTRAL = re.compile(
    r'Business Arena|Minuit|[\w-]+="[^"]*"?'
    r"|^(True|False|Infinity|Calibri|Lax|Location|Server|Expect)$"
)
READ_ALOUD = {"alt", "aria-label", "data-confirm", "hx-confirm", "placeholder", "title"}
BLOCKS_OF_CODE = {"mode", "redraw", "style", "width"}


class Message(NamedTuple):
    context: str | None
    forms: tuple[str, ...]


def is_french(text):
    text = NEUTRAL.sub("", text)
    return bool(FRENCH.search(text) or (SENTENCE.match(text) and not ENGLISH.search(text)))


class Reader:
    def __init__(self):
        self.messages, self.faults = set(), []

    def note(self, mark, literals, given):
        """`literals` has None for an argument that is worked out. `given` names the values that
        fill the message, or is None if it is not filled here."""
        context, places = MARKS[mark]
        forms = tuple(literals[place] for place in places if place < len(literals))
        if None in forms or len(forms) < len(places):
            return False
        self.messages.add(Message(None if context is None else literals[context], forms))
        names = set(PLACEHOLDER.findall(" ".join(forms)))
        if given is not None and mark != "counted":
            if any("%" in PLACEHOLDER.sub("", form.replace("%%", "")) for form in forms):
                self.faults.append(f"a lone % in {forms[0]!r}")
            # A plural's count need not be shown.
            if names - given or len(given - names - {"num"}) > (mark == "ngettext"):
                self.faults.append(f"{forms[0]!r} is given {sorted(given)}")
        elif re.search(r"%[sd]\b|\{\d*\}", forms[0]):
            self.faults.append(f"a placeholder has no name in {forms[0]!r}")
        return True


class TemplateReader(Reader, HTMLParser):
    is_in_style = False

    def __init__(self, tree):
        Reader.__init__(self)
        HTMLParser.__init__(self)
        self.feed(" ".join(self.markup(tree)))
        self.close()

    def markup(self, node):
        """Yields the template's own text, and checks its expressions on the way."""
        children = list(node.iter_child_nodes())
        match node:
            case nodes.Block(name=name) if name in BLOCKS_OF_CODE:
                return
            case nodes.TemplateData():
                yield node.data
            case nodes.Const(value=str(text)) if is_french(text):
                self.faults.append(f"unmarked: {text!r}")
            case nodes.Name(name="_", ctx="store" | "param"):
                self.faults.append("a variable is named _")
            case nodes.Call(node=nodes.Name(name=mark)) if mark in MARKS:
                literals = [getattr(each, "value", None) for each in node.args]
                given = {each.key for each in node.kwargs}
                given |= {"num"} if mark == "ngettext" else set()
                given = None if node.dyn_kwargs else given
                if not self.note(mark, literals, given) and mark != "counted":
                    self.faults.append(f"line {node.lineno}: only a literal is safe as a message")
                children = [each for each in children if not isinstance(each, nodes.Const)]
        for child in children:
            yield from self.markup(child)

    def handle_endtag(self, tag):
        self.is_in_style = False

    def handle_starttag(self, tag, attrs):
        self.is_in_style = tag == "style"
        for name, value in attrs:
            if value and (WORD.search(value) if name in READ_ALOUD else is_french(value)):
                self.handle_data(value)

    def handle_data(self, data):
        if not self.is_in_style and WORD.search(NEUTRAL.sub("", data)):
            self.faults.append(f"unmarked: {' '.join(data.split())!r}")


class ModuleReader(Reader):
    """`data` names the constants and functions whose French is not the interface's."""

    def __init__(self, tree, data=(), runs_late=False):
        super().__init__()
        self.data = set(data)
        imports = [each for each in ast.walk(tree) if isinstance(each, ast.alias)]
        self.eager = {"ngettext", "pgettext", "counted"}
        self.eager |= {each.asname or each.name for each in imports if each.name == "gettext"}
        self.read(tree, None, runs_late)

    def read(self, node, parent, is_late):
        children = [
            child
            for field, value in ast.iter_fields(node)
            for child in (value if isinstance(value, list) else [value])
            if isinstance(child, ast.AST) and field not in ("annotation", "returns")
        ]
        match node:
            case (
                ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
                | ast.FunctionDef(name=name)
            ) if name in self.data:
                self.data.remove(name)
                return
            case ast.Expr(value=ast.Constant()) | ast.Assign(targets=[ast.Name(id="__all__")]):
                return  # A docstring, or names.
            case ast.Subscript(slice=ast.Constant()) | ast.Call(func=ast.Name(id="TypeVar")):
                children = children[:1]  # A key, or a type.
            case ast.Call(func=ast.Attribute(value=ast.Attribute(attr="msg"))):
                return  # It reads a library's own error.
            case ast.Call(func=ast.Attribute(value=ast.Name(id="re" | "log" | "logger"))):
                return
            case ast.Constant(value=str(text)) if is_french(text):
                self.faults.append(f"unmarked: {text!r}")
            case ast.Call(func=ast.Attribute(attr="removesuffix"), args=[ast.Constant(value="s")]):
                self.faults.append(f"line {node.lineno}: a plural needs ngettext")
            case ast.Call(func=ast.Name(id=mark)) if mark in MARKS:
                literals = [getattr(each, "value", None) for each in node.args]
                literals = [each if isinstance(each, str) else None for each in literals]
                self.note(mark, literals, self.values_given(parent))
                if mark != "counted" and isinstance(node.args[0], ast.JoinedStr | ast.BinOp):
                    self.faults.append(f"line {node.lineno}: a message is put together")
                if not is_late and (mark in self.eager or isinstance(parent, ast.BinOp)):
                    self.faults.append(f"line {node.lineno}: translated once, on import")
                children = [each for each in children if not isinstance(each, ast.Constant)]
        # An app's `ready` runs once, as the server starts.
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        body = node.body if is_function and node.name != "ready" else ()
        for child in children:
            self.read(child, node, is_late or child in body or isinstance(node, ast.Lambda))

    @staticmethod
    def values_given(parent):
        match parent:
            case ast.BinOp(op=ast.Mod(), right=ast.Dict(keys=keys)) if None not in keys:
                return {key.value for key in keys}
        return None
