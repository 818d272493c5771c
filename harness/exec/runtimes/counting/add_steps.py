"""add_steps.py FILE COPY [driven]: writes a copy of a program that counts its lines through banrye_counting.py.

A `driven` file is a function's driver, whose first statement holds the function's source in a string.
"""

import ast
import sys
from typing import Any, List, Set

START = '__import__("banrye_counting").start(globals(), %r)'


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def must_be_first(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or getattr(statement, "module", "") == "__future__"


class Steps(ast.NodeTransformer):
    def __init__(self) -> None:
        self.lines: Set[int] = set()

    def step(self, line: int) -> ast.expr:
        """Its value is None."""
        self.lines.add(line)
        return expression("_banrye_next(_banrye_%d)" % line)

    def after_step(self, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [self.step(value.lineno), value])

    def visit(self, node: Any) -> Any:
        # Numba compiles a function, and knows nothing of our iterators.
        if any("jit" in ast.unparse(each) for each in getattr(node, "decorator_list", [])):
            return node
        self.generic_visit(node)
        if isinstance(node, ast.While):
            node.test = self.after_step(node.test)
        elif isinstance(node, ast.Lambda):
            node.body = self.after_step(node.body)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, ast.UnaryOp(ast.Not(), self.step(node.target.lineno)))
        elif isinstance(node, ast.Call) and "_exit" in (getattr(node.func, "attr", ""), getattr(node.func, "id", "")):
            return ast.copy_location(ast.BoolOp(ast.Or(), [expression("_banrye_end()"), node]), node)
        elif isinstance(node, ast.stmt) and not must_be_first(node):
            return [ast.Expr(self.step(node.lineno)), node]
        return node


def with_steps(source: str) -> str:
    steps = Steps()
    body: List[ast.stmt] = steps.visit(ast.parse(source)).body
    first = next((at for at, statement in enumerate(body) if not must_be_first(statement)), len(body))
    body.insert(first, ast.Expr(expression(START % sorted(steps.lines))))
    return ast.unparse(ast.Module(body, []))


def with_steps_in_driver(source: str) -> str:
    tree: Any = ast.parse(source)
    held = tree.body[0].value
    held.value = with_steps(held.value)
    # The runtime must get at the output before the driver mutes it.
    return "import banrye_counting\n" + ast.unparse(tree)


if __name__ == "__main__":
    sys.setrecursionlimit(10000)
    with open(sys.argv[1], encoding="utf-8") as program, open(sys.argv[2], "w", encoding="utf-8", newline="\n") as copy:
        copy.write((with_steps_in_driver if sys.argv[3:] else with_steps)(program.read()))
