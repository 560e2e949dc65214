"""VitePress's `rewrites`: a table of patterns that publish a source under another path."""

import re

_TABLE = re.compile(r"""\brewrites: *+\{((?:\s*+(?:["'][^"'\n]*+["'][:,]?|//[^\n]*+))*+)\s*+\}""")
_RULE = re.compile(r"""["']([^"'\n]++)["']:\s*+["']([^"'\n]++)["']""")
_PARAMETER = re.compile(r":([A-Za-z_]\w*+)(\*|\+|\(\.\*\))?", re.ASCII)
_MOST_PARAMETERS = 3


class Rewrites:
    def __init__(self, script: str) -> None:
        table = _TABLE.search(script)
        written = _RULE.findall(table[1]) if table else []
        self._rules = [rule for rule in written if _is_simple(rule[0])]
        self.are_known = len(self._rules) == len(written) if table else "rewrites" not in script

    def apply(self, file: str) -> str:
        for source, destination in self._rules:
            if (values := _parameters(source, file)) is not None:
                return _filled(destination, values)
        return file


def _is_simple(pattern: str) -> bool:
    """It has a few named parts and nothing else. Many would make matching slow."""
    rest, parameters = _PARAMETER.subn("", pattern)
    return parameters <= _MOST_PARAMETERS and not re.search(r"[*?({]", rest)


def _filled(pattern: str, values: dict[str, str]) -> str:
    return _PARAMETER.sub(lambda name: values.get(name[1], ""), pattern)


def _parameters(pattern: str, file: str) -> dict[str, str] | None:
    parts = _PARAMETER.split(pattern)
    names, spans, literals = parts[1::3], parts[2::3], parts[::3]
    groups = ("(.*)" if span else "([^/]+)" for span in spans)
    expression = "".join(re.escape(literal) + next(groups, "") for literal in literals)
    matched = re.fullmatch(expression, file)
    return dict(zip(names, matched.groups(), strict=True)) if matched else None
