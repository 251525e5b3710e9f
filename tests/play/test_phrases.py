from string import Formatter

import pytest

from pi_app.catalogue import phrasebook
from tests.play.table import Table


def placeholders(templates):
    return {
        key: {field for _, field, _, _ in Formatter().parse(template) if field}
        for key, template in templates.items()
        if not key.endswith("_one")
    }


@pytest.mark.parametrize("part", ["show", "say"])
def test_both_languages_have_every_phrase_with_the_same_blanks(part):
    english, german = (placeholders(getattr(phrasebook(code), part)) for code in ("en", "de"))
    assert english == german


def test_german_is_shown_and_spoken():
    table = Table("watndat", language="de")
    table.big()
    table.wait(60)
    assert table.look().headline == "Die Zeit ist um!"
    assert "Zeit" in table.said()[-1]
