"""Lists that a scene writes as `exit = [...]`, which TOML lets no `[[exit]]` extend."""

import re

_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:\\.|[^"\\])*"'
    r"|'[^']*'|#[^\n]*|[\w.-]+|\S",
    re.DOTALL,
)


def extend_inline(text: str, kind: str, entry: str) -> str | None:
    """The text with the entry at the end of that list; None if it has no such list."""
    depth = 0
    key = last = ""
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token.startswith("#"):
            continue
        if depth == 0 and token == "=":
            key = last.strip("\"'")
        elif depth == 0 and token == "[" and last != "=":
            break  # a heading, after which no key is the scene's own
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth == 0 and token == "]" and key == kind:
            comma = "" if last in ("[", ",") else ", "
            return text[: match.start()] + comma + entry + text[match.start() :]
        last = token
    return None
