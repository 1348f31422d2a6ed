"""An answer left as a sum, such as 1 − 50/64 or 1 − (5/8)² − (3/8)²."""

import ast
import operator
import re
from fractions import Fraction

_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_SPELLINGS = str.maketrans({"×": "*", "x": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**", ",": "."})


def evaluate(text: str) -> Fraction | None:
    text = text.translate(_SPELLINGS)
    # People do not agree on what 1/2/3 means.
    if not re.fullmatch(r"[-+*/().0-9 ]+", text) or re.search(r"/[ .0-9]+/", text):
        return None
    try:
        return _value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None


def _value(node: ast.expr, may_square: bool = True) -> Fraction:
    match node:
        case ast.Constant(int() | float() as number):
            return Fraction(str(number))
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, may_square)
        # Squares of squares could make a number too large to hold.
        case ast.BinOp(base, ast.Pow(), ast.Constant(2)) if may_square:
            return _value(base, may_square=False) ** 2
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return Fraction(
                _OPERATORS[type(sign)](_value(left, may_square), _value(right, may_square))
            )
    raise ValueError("not arithmetic")
