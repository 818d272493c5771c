# The driver: it reads one JSON value for each parameter, calls the function and prints its result.

import json
import sys
from types import CodeType, ModuleType, TracebackType
from typing import Any  # Only for checking types, so the built copy leaves this line out.

# A warm runner puts back every module that an import statement names, and this one is large.
os = __import__("os")
MODULE, CACHE = "solution", "compiled sources"


def node_classes() -> "dict[str, Any]":
    class TreeNode:
        def __init__(self, val: "Any" = 0, left: "Any" = None, right: "Any" = None) -> None:
            self.val, self.left, self.right = val, left, right

    class ListNode:
        def __init__(self, val: "Any" = 0, next: "Any" = None) -> None:
            self.val, self.next = val, next

    return {"TreeNode": TreeNode, "ListNode": ListNode}


def argument_of(value: "Any", base: str, depth: int, names: "dict[str, Any]") -> "Any":
    if value is None or base not in ("double", "TreeNode", "ListNode"):
        return value
    if depth > 0:
        return [argument_of(item, base, depth - 1, names) for item in value]
    if base == "double":
        return float(value)
    nodes = [None if item is None else names[base](item) for item in value]
    later = iter(nodes[1:])
    for node in nodes:
        for link in () if node is None else ("next",) if base == "ListNode" else ("left", "right"):
            setattr(node, link, next(later, None))
    return nodes[0] if nodes else None


def values_of(root: "Any", links: "tuple[str, ...]") -> "list[Any]":
    # Nodes may be shared, so only a return to an ancestor is a cycle. Brent's method needs just one ancestor.
    pending = [(root, 1, None)]
    while pending:
        node, depth, ancestor = pending.pop()
        if node is not None:
            if node is ancestor:
                raise RuntimeError("the nodes of the result form a cycle")
            pending += [(getattr(node, link), depth + 1, ancestor if depth & depth - 1 else node) for link in links]
    nodes = [root]
    for node in nodes:
        if node is not None:
            nodes += [getattr(node, link) for link in links]
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def plain(value: "Any") -> "Any":
    """What to print for a value that JSON does not know."""
    if hasattr(value, "val"):
        return values_of(value, ("left", "right") if hasattr(value, "left") else ("next",))
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__iter__"):
        return list(value)
    if hasattr(value, "__float__"):
        return int(value) if value == int(value) else float(value)
    return "<%s>" % type(value).__name__


def with_empty_lists(value: "Any", depth: int) -> "Any":
    """Puts [] for None, in the first `depth` levels."""
    if depth > 1 and isinstance(value, (list, tuple)):
        return [with_empty_lists(item, depth - 1) for item in value]
    return [] if value is None and depth > 0 else value


def compiled(source: str) -> CodeType:
    """A process that runs many cases compiles the source once."""
    kept = vars(sys.modules.get(CACHE) or sys.modules.setdefault(CACHE, ModuleType(CACHE)))
    if source not in kept:
        kept[source] = compile(source, __file__, "exec", dont_inherit=True)
    code: CodeType = kept[source]
    return code


def report_crashes_of(source: str) -> None:
    def report(kind: "type[BaseException]", error: BaseException, trace: "TracebackType | None") -> None:
        linecache, traceback = __import__("linecache"), __import__("traceback")
        linecache.cache[__file__] = (len(source), None, source.splitlines(True), __file__)
        while trace and trace.tb_frame.f_globals is globals():
            trace = trace.tb_next
        traceback.print_exception(kind, error, trace)

    sys.excepthook = report


def answer(
    code: CodeType,
    supplied: "dict[str, Any]",
    owner: str,
    name: str,
    types: "list[tuple[str, int]]",
    changed: int,
    nullable_levels: int,
) -> None:
    """With `changed` at 0 or more, that argument is printed in place of the result."""
    lines = [line for line in sys.stdin.buffer.read().decode().split("\n") if line.strip()]
    if len(lines) != len(types):
        raise ValueError("the input must have one line for each parameter")
    values = json.loads("[%s]" % ",".join(lines))
    # What the function prints is not its answer.
    answers, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    module = sys.modules[MODULE] = ModuleType(MODULE)
    names = vars(module)
    try:
        names.update(supplied, __file__=__file__)
        exec(code, names)
        arguments = [argument_of(value, base, depth, names) for value, (base, depth) in zip(values, types)]
        result = (getattr(names[owner](), name) if owner else names[name])(*arguments)
        result = with_empty_lists(result if changed < 0 else arguments[changed], nullable_levels)
        text = (json.dumps(result, ensure_ascii=False, default=plain) + "\n").encode("utf-8", "backslashreplace")
        while text:
            text = text[os.write(answers, text) :]
    finally:
        os.close(answers)
        # The functions and their globals refer to each other, and would otherwise wait for the collector.
        names.clear()
