from string import Formatter

import pytest
from babel import Locale

from pi_app.content.catalogue import phrasebook
from pi_app.content.languages import languages, plural_form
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


@pytest.mark.parametrize("language", languages())
def test_a_rule_written_out_is_babels_own(language):
    rule = Locale.parse(language).plural_form
    assert all(plural_form(language, n) == rule(n) for n in range(300))
