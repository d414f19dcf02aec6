"""Greek and Greeklish as writing: letters, accents and spellings."""

from importlib.util import find_spec

_keys = find_spec(f"{__name__}.keys")
if _keys is None or str(_keys.origin).endswith(".py"):
    raise ImportError("this copy of greekurl is not compiled: run `pip install -e .` in its folder, or start Python elsewhere")
