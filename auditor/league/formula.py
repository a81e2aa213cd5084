"""Points formulas. They are parsed by a grammar and evaluated in decimals; nothing is ever passed to `eval`."""

import operator
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal, localcontext
from functools import lru_cache
from typing import Any

from auditor.settings_file import nearest

Values = Mapping[str, Decimal]
Formula = Callable[[Values], Decimal]
Scheme = str | Sequence[Decimal]

BUILT_IN = {
    "badger": "if(place <= players // 3, round(sqrt(10 * (players - 3 * place + 1) / place)), 0)",
    "ppt": "max(4, 3 - 6 * (buy_ins - 1) + entries - place + 1)"
    " + if(place <= paid, 5 * (paid - place + 1), 0) + if(place = 1, entries + paid, 0)",
}
VARIABLES = {
    "place": "the player's place; in a cash game, their rank by net",
    "players": "how many people played",
    "entries": "the players, and their re-entries",
    "paid": "how many places were paid",
    "buy_in": "the price of an entry",
    "buy_ins": "the player's entries and rebuys",
    "rebuys": "the player's rebuys",
    "add_ons": "the player's add-ons",
    "knockouts": "the players that they knocked out",
    "prize": "their prize",
    "cash": "the money that they won, or lost if it is negative",
}
LONGEST_FORMULA = 500
_DEEPEST_FORMULA = 60
_ARITHMETIC = Context(prec=28, Emax=30, Emin=-30)  # a larger number is an error, so no power can run away


# Drops the digits that a division blurs before they can decide anything, so that 9 * (1 / 3) counts as 3.
_settled = Context(prec=22).plus


def _whole(rounding: str) -> Callable[[Decimal], Decimal]:
    return lambda value: _settled(value).to_integral_value(rounding)


def _round(value: Decimal, digits: Decimal = Decimal(0)) -> Decimal:
    return _settled(value).quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP)


_OPERATORS: dict[str, Callable[[Decimal, Decimal], Decimal]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": pow,
    "**": pow,
    "//": lambda a, b: _whole(ROUND_FLOOR)(a / b),
    "%": lambda a, b: a - b * _whole(ROUND_FLOOR)(a / b),
}
_COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}
# With the fewest and the most arguments that each takes.
_FUNCTIONS: dict[str, tuple[Callable[..., Decimal] | None, int, int]] = {
    "if": (None, 3, 3),
    "min": (min, 2, 99),
    "max": (max, 2, 99),
    "abs": (abs, 1, 1),
    "round": (_round, 1, 2),
    "floor": (_whole(ROUND_FLOOR), 1, 1),
    "ceil": (_whole(ROUND_CEILING), 1, 1),
    "sqrt": (Decimal.sqrt, 1, 1),
    "ln": (Decimal.ln, 1, 1),
    "log10": (Decimal.log10, 1, 1),
}


def formula_of(scheme: Scheme) -> Formula:
    """A scheme is a built-in one's name, a formula, or a list of points by place."""
    if isinstance(scheme, str):
        return read_formula(BUILT_IN.get(scheme, scheme))
    return lambda values: scheme[int(values["place"]) - 1] if values["place"] <= len(scheme) else Decimal(0)


@lru_cache(maxsize=100)
def read_formula(text: str) -> Formula:
    """Raises `ValueError` for a mistake. The formula raises `ArithmeticError` for values that give no answer,
    and `KeyError` if it needs a value that it is not given."""
    from lark import UnexpectedInput, UnexpectedToken  # most commands open the league, and few of them meet a formula

    from parser.grammar_files import load_grammar

    if len(text) > LONGEST_FORMULA:
        raise ValueError(f"a formula may have at most {LONGEST_FORMULA} characters")
    try:
        formula = _compile(load_grammar("formula").parse(text), 0)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise ValueError("the formula ends too soon") from None
        rest = text[error.pos_in_stream or 0 :].strip()[:20]
        raise ValueError(f'the formula goes wrong at "{rest}"') from None

    def evaluate(values: Values) -> Decimal:
        with localcontext(_ARITHMETIC):
            return _round(formula(values), Decimal(2))

    return evaluate


def _compile(tree: Any, depth: int) -> Formula:
    if depth > _DEEPEST_FORMULA:
        raise ValueError("the formula has too many parts")
    words = [str(child) for child in tree.children if isinstance(child, str)]
    parts = [_compile(child, depth + 1) for child in tree.children if not isinstance(child, str)]
    match tree.data:
        case "number":
            return lambda _: Decimal(words[0])
        case "variable":
            if (name := words[0].lower()) not in VARIABLES:
                raise ValueError(f'the formula does not know "{words[0]}". {nearest(name, VARIABLES)}')
            return lambda values: values[name]
        case "binary":
            return lambda values: _OPERATORS[words[0]](parts[0](values), parts[1](values))
        case "compare":
            return lambda values: Decimal(_COMPARISONS[words[0]](*(_settled(part(values)) for part in parts)))
        case "negative":
            return lambda values: -parts[0](values)
        case "negation":
            return lambda values: Decimal(not parts[0](values))
        case "both" | "either":
            join = all if tree.data == "both" else any
            return lambda values: Decimal(join(part(values) for part in parts))
    return _call(words[0].lower(), parts)


def _call(name: str, arguments: list[Formula]) -> Formula:
    if name not in _FUNCTIONS:
        raise ValueError(f'the formula has no function "{name}". {nearest(name, _FUNCTIONS)}')
    function, fewest, most = _FUNCTIONS[name]
    if not fewest <= len(arguments) <= most:
        wanted = fewest if fewest == most else f"{fewest} to {most}"
        raise ValueError(f"{name} takes {wanted} in its brackets, not {len(arguments)}")
    if function is None:  # only the branch that is chosen is evaluated, since the other may have no answer
        return lambda values: arguments[1 if arguments[0](values) else 2](values)
    return lambda values: function(*(argument(values) for argument in arguments))
