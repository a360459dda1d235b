"""Opens a page in headless Chromium, runs a script in it, and prints what the script says.

usage: browse.py PAGE[#CHOICES] SCRIPT
"""

import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BEFORE = """<script>
const said = [];
const say = (...words) => said.push(words.join(" "));
addEventListener("error", (event) => say("ERROR", event.message));
addEventListener("securitypolicyviolation", (event) => say("ERROR", event.blockedURI));
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const send = (node, type) => node.dispatchEvent(new PointerEvent(type, { bubbles: true }));
addEventListener("load", () => {
  const output = document.createElement("output");
  output.textContent = said.join("\\n");
  document.body.append(output);
});
</script>"""

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --window-size=1600,1000 --dump-dom""".split()

path, _, choices = sys.argv[1].rpartition("#") if "#" in sys.argv[1] else (sys.argv[1], "", "")
page = Path(path).read_text(encoding="utf-8").replace("<title>", BEFORE + "<title>", 1)
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    copy = Path(folder, "page.html")
    copy.write_text(f"{page}<script>{Path(sys.argv[2]).read_text()}</script>", encoding="utf-8")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = ["chromium", *FLAGS, *as_root, f"--user-data-dir={folder}/profile"]
    dom = subprocess.run(
        [*command, f"{copy.as_uri()}#{choices}"], capture_output=True, check=True, timeout=120
    ).stdout.decode()
print(html.unescape(re.findall("<output>(.*?)</output>", dom, re.S)[-1]))
