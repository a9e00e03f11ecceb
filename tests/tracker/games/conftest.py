import pytest


@pytest.fixture
def saved(tmp_path):
    """Write a file, and give the line that imports it."""

    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return f"import {tmp_path / name}"

    return save
