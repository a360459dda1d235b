"""Fail unless the tests draw each message of the verifiers.

usage: audit_messages.py VERIFIER-FOLDER TEST...

A message is a statement that emits an error, or a check of a range or of whole words, which is
known by its phrase. It counts as drawn when aie-opt prints its words for one of the tests.
"""

import re
import subprocess
import sys
from pathlib import Path

LITERALS = r'(?:"(?:[^"\\]|\\.)*"\s*)+'
# Only a pass can give a body to a core that has an ELF file, since the parser drops the file.
PASS = "--aie-register-objectFifos"
STATEMENT = r'(?:"(?:[^"\\]|\\.)*"|[^;"])*'


def words_of(literals):
    return "".join(re.findall(r'"((?:[^"\\]|\\.)*)"', literals)).replace('\\"', '"')


def messages_in(source):
    """Each message's line, and a pattern for it."""
    for error in re.finditer(rf"emit(?:Op)?Error\(({STATEMENT});", source):
        text = error[1].split("attachNote")[0]
        # Of words that a condition chooses, a test draws only some.
        pieces = re.findall(rf"(?:^|<<)\s*({LITERALS})", text)
        if pieces:
            yield error.start(), ".*".join(re.escape(words_of(piece)) for piece in pieces)
    for check in re.finditer(rf"check(?:Range|WholeWords)\(\s*[\w*]+,\s*({LITERALS})", source):
        yield check.start(), re.escape(words_of(check[1])) + r".* but "


def main():
    folder, *tests = sys.argv[1:]
    commands = (["aie-opt", "--split-input-file", PASS, test] for test in tests)
    printed = "".join(subprocess.run(c, capture_output=True, text=True).stderr for c in commands)
    errors = "\n".join(re.findall(r"(?m)^\S+: error: (.*)", printed))
    count, missing = 0, []
    for path in sorted(Path(folder).iterdir()):
        source = path.read_text()
        for offset, pattern in messages_in(source):
            count += 1
            if not re.search(pattern, errors):
                line = source.count("\n", 0, offset) + 1
                missing.append(f"{path.name}:{line}: no test draws " + pattern.replace("\\", ""))
    print("\n".join(missing) or f"{count} messages are tested")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
