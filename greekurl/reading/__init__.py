from importlib.util import find_spec

_search = find_spec(f"{__name__}.search")
if _search is None or str(_search.origin).endswith(".py"):
    raise ImportError("this copy of greekurl is not compiled: run `pip install -e .` in its folder, or start Python elsewhere")
