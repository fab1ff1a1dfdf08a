"""Reading dice notation as people type it."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rules import limits
from rules.dice.tree import Constant, Expression, Group, Negative, Node, Operation, Pool
from rules.errors import Refusal, quoted
from rules.names import plain

_SYMBOLS = str.maketrans({"×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_REPEAT = re.compile(r"(\d+)(?:\s*#\s*(?=[\d(-]|d\s*[\d%])|\s+(?=\d+\s*d\s*[\d%]|\())", re.IGNORECASE)
_NOTATION = re.compile(r"[dkre]|k[hl]|d[hl]|ro|(?=.*[^a-z])(?:[\d+\-*/()!<>=%]|k[hl]|d[hl]|ro|[dkre])+", re.IGNORECASE)
_MORE_DICE = re.compile(r"^[\d+\-*/^!<>=%.,]|^x\s*\d|^[dk][hl]?\d|\b\d*d[\d%]+\b|[+*/<>=]\s*\d|(?<!\w)-\s*\d", re.I)
_IN_WORDS = re.compile(r"(keep|drop|reroll)\s+(\d|high|low|one)|(plus|minus|times|divided)\b|[➕➖✖➗]", re.I)
_ADVANTAGE = re.compile(r"(with\s+)?(adv|advantage|dis|disadv|disadvantage)\b", re.IGNORECASE)
_EXAMPLES = "Try 2d6+3, 4d6kh3 or 1d20+5 # stealth."


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[Node, tuple[str, Node] | None]]):
    def start(self, node: Node, symbol: str = "", target: Node | None = None) -> tuple[Node, tuple[str, Node] | None]:
        return node, (str(symbol), target) if target else None

    def operation(self, left: Node, symbol: str, right: Node) -> Node:
        return Operation(left, str(symbol), right)

    def sign(self, symbol: str, node: Node) -> Node:
        return Negative(node) if symbol == "-" else node

    def constant(self, digits: str) -> Node:
        return Constant(int(digits))

    def group(self, node: Node) -> Node:
        return Group(node)

    def modifier(self, word: str, digits: str | None) -> tuple[str, int | None]:
        return str(word), None if digits is None else int(digits)

    def pool(self, count: str | None, sides: str, *modifiers: tuple[str, int | None]) -> Node:
        pool = Pool(int(count or 1), 100 if sides == "%" else int(sides))
        if not 1 <= pool.count <= limits.DICE:
            raise Refusal(f"Roll from 1 to {limits.DICE:,} dice, not {pool.count:,}.")
        if not 1 <= pool.sides <= limits.SIDES:
            raise Refusal(f"A die has from 1 to {limits.SIDES:,} sides, not {pool.sides:,}.")
        for word, number in modifiers:
            pool = _modified(pool, word, number)
        lasting = {pool.explode, None if pool.reroll_once else pool.reroll} - {None}
        if len(lasting) == pool.sides:
            raise Refusal(f"That d{pool.sides} would be rolled again for ever. Leave it a face to stop on.")
        return pool


def _modified(pool: Pool, word: str, number: int | None) -> Pool:
    if word[0] in "kd":
        how, many = {"k": "kh", "d": "dl"}.get(word, word), 1 if number is None else number
        if not 1 <= many <= pool.count - (how[0] == "d"):
            verb = "keep" if how[0] == "k" else "drop"
            raise Refusal(f"You cannot {verb} {many} of {pool.count}d{pool.sides}. To add dice, put + between them.")
        repeated, pool = bool(pool.select), replace(pool, select=(how, many))
    else:
        face = (1 if word[0] == "r" else pool.sides) if number is None else number
        if not 1 <= face <= pool.sides:
            raise Refusal(f"A d{pool.sides} has no face {face}. Name one from 1 to {pool.sides}.")
        if word[0] == "r":
            repeated, pool = bool(pool.reroll), replace(pool, reroll=face, reroll_once=word == "ro")
        else:
            repeated, pool = bool(pool.explode), replace(pool, explode=face)
    if repeated:
        raise Refusal("Dice take one keep or drop, one reroll and one explosion. Leave the second out.")
    return pool


@cache
def _parser() -> Lark:
    return Lark.open_from_package(__name__, "grammar.lark", parser="lalr", transformer=_Builder())


@lru_cache(maxsize=1024)
def read(typed: str) -> Expression:
    if len(typed) > limits.EXPRESSION:
        raise Refusal(f"A dice expression can have {limits.EXPRESSION} characters. Shorten it.")
    text, repeats = plain(typed).translate(_SYMBOLS).strip(), 1
    if repeat := _REPEAT.match(text):
        text, repeats = text[repeat.end() :], int(repeat[1])
        if not 1 <= repeats <= limits.REPEATS:
            raise Refusal(f"Repeat a roll from 1 to {limits.REPEATS} times, not {repeats:,}.")
    notation, label = _split(text, typed)
    try:
        node, comparison = _parser().parse(notation)  # type: ignore[misc]
    except UnexpectedInput:
        raise Refusal(f"I cannot read {quoted(typed)} as dice. {_EXAMPLES}") from None
    return Expression(notation, node, comparison, repeats, label)  # type: ignore[has-type]


def _split(text: str, typed: str) -> tuple[str, str]:
    """Parts the notation from its label."""
    text, _, comment = text.partition("#")
    words = text.split()
    size = next((at for at, word in enumerate(words) if not _NOTATION.fullmatch(word)), len(words))
    notation, label = " ".join(words[:size]).lower(), " ".join(words[size:])
    if not notation:
        raise Refusal(f"I cannot read {quoted(typed)} as dice. {_EXAMPLES}")
    # Closing these gaps would turn `1d20 5` into a d205, and `4d6 d2` into a drop.
    if re.search(r"[\d%] \d|d ?[\d%]+\S* d ?\d", notation):
        raise Refusal(f"{quoted(typed)} has two terms with nothing between them. Put + or - there.")
    if _ADVANTAGE.match(label):
        raise Refusal("For the better of two d20s roll 2d20kh1, and for the worse 2d20kl1. A label can follow a #.")
    if re.search(r"ro? ?[<>=]|! ?=", notation):
        raise Refusal("A reroll or an explosion takes one face, as in 2d6r1 or 1d6e6, and there is no != here.")
    if _MORE_DICE.search(label) or _IN_WORDS.match(label):
        raise Refusal(f"{quoted(label)} looks like more of the roll. Write it like 4d6kh3+2, and a label after a #.")
    return notation.replace(" ", ""), f"{label} {comment.strip()}".strip()
