"""Waits for a server, then opens the demo game whose code it printed, with all its assets."""

import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

site, log = sys.argv[1:]
for _ in range(240):
    with suppress(OSError), urlopen(site, timeout=30):
        break
    time.sleep(0.5)

code = re.findall(r"Code de partie\W+(\w{4} \w{4})", Path(log).read_text(encoding="utf-8"))[0]
page = urlopen(f"{site}/join?code={quote(code)}").read().decode()
assert "Entrer dans la partie" in page
assets = re.findall(r'"(/static/[^"]+)"', page)
assert assets and all(urlopen(site + asset).read() for asset in assets)
