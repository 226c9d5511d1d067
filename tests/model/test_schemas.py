import json
from importlib import resources

import pytest
from jsonschema import Draft202012Validator

from hexwright.model import library
from hexwright.model.schemas import schemas
from tests.model.test_files import BASIC, SHIPPED

FOLDER = resources.files("hexwright.schemas")


def complaints(text):
    document = json.loads(text)
    schema = json.loads(FOLDER.joinpath(document["$schema"]).read_bytes())
    return [error.message for error in Draft202012Validator(schema).iter_errors(document)]


def test_the_schemas_are_not_stale():
    shipped = {file.name: file.read_text("utf-8") for file in FOLDER.iterdir() if file.name.endswith(".json")}
    assert shipped == schemas(), "regenerate them: python -m hexwright.model.schemas schemas"


@pytest.mark.parametrize(("folder", "name"), SHIPPED)
def test_the_library_fits_its_schemas(folder, name):
    assert complaints(library.data(folder, name)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"title"', '"titel"'),
        ('"kind": "band", ', ""),
        ('"most": 20', '"most": 2000000'),
        ('"command_post"', '"command_post", "at": "0104"'),
    ],
)
def test_the_schema_refuses_what_the_reader_refuses(old, new):
    assert complaints(BASIC.replace(old, new, 1))
