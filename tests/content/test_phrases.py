from string import Formatter

import pytest

from pi_app.content.catalogue import phrasebook
from tests.play.table import Table


def placeholders(templates):
    return {
        key: {field for _, field, _, _ in Formatter().parse(template) if field}
        for key, template in templates.items()
        if not key.endswith("_one")
    }


@pytest.mark.parametrize("part", ["show", "say"])
@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_a_language_has_every_phrase_with_the_same_blanks(part, language):
    english, own = (placeholders(getattr(phrasebook(code), part)) for code in ("en", language))
    assert english == own and not phrasebook(language).borrowed


def test_german_is_shown_and_spoken():
    table = Table("watndat", language="de")
    table.big()
    table.wait(60)
    assert table.look().headline == "Die Zeit ist um!"
    assert "Zeit" in table.said()[-1]


@pytest.mark.parametrize(("language", "of_zero"), [("en", "other"), ("de", "other"), ("fr", "one")])
def test_each_language_counts_in_its_own_way(language, of_zero):
    forms = [phrasebook(language).plural(language, number) for number in range(3)]
    assert forms == [of_zero, "one", "other"]
