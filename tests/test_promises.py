from pathlib import Path

import pytest
from surface import surface


@pytest.mark.parametrize("release", sorted(Path(__file__).parent.glob("data/released/*.txt")), ids=lambda path: path.stem)
def test_all_that_was_released_is_still_there(release):
    assert set(release.read_text("utf-8").splitlines()) - set(surface()) == set()
