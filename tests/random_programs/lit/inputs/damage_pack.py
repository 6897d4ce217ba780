"""damage_pack.py PACK OLD NEW: copies PACK to PACK-damaged, with a pattern replaced in libNVVM's PTX."""

import json
import lzma
import re
import shutil
import sys
from pathlib import Path

pack, old, new = sys.argv[1:]
for path in Path(shutil.copytree(pack, f"{pack}-damaged", dirs_exist_ok=True)).glob("*.xz"):
    batch = json.loads(lzma.decompress(path.read_bytes()))
    batch["ptx"] = {name: re.sub(old, new, ptx) for name, ptx in batch["ptx"].items() if "nvvm" in name}
    path.write_bytes(lzma.compress(json.dumps(batch).encode(), preset=0))
