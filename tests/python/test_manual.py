import re
from pathlib import Path

import footfall

MANUAL = Path(__file__).parents[2] / "docs/python.md"


def test_the_examples_run_and_print_what_they_say(capsys):
    examples = re.findall(r"^```python\n(.*?)^```", MANUAL.read_text(), re.MULTILINE | re.DOTALL)
    assert len(examples) >= 5
    names = {}
    for example in examples:
        exec(compile(example, MANUAL.name, "exec"), names)
        printed = capsys.readouterr().out.splitlines()
        for promised in re.findall(r"^print\(.*\)  # (.*)$", example, re.MULTILINE):
            assert promised in printed


def test_all_that_is_public_is_in_the_manual_and_has_a_docstring():
    text = MANUAL.read_text()
    for name in set(footfall.__all__) - {"__version__"}:
        item = getattr(footfall, name)
        members = vars(item) if isinstance(item, type) else {}
        public = {key: getattr(item, key) for key in members if not key.startswith("_")}
        for key, value in {name: item, **public}.items():
            assert re.search(rf"\b{key}\b", text), key
            assert value.__doc__, key
