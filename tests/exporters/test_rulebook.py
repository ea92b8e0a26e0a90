import re
import shutil
import subprocess
from pathlib import Path

import pytest

from passado import BadFile, Fight, catalog
from passado.exporters import build_report
from passado.exporters.rulebook import rules_in_force_html, rules_markdown
from passado.model.state import Rules
from passado.options import BASIC_SET, MURPS
from passado_gui.files.export import RULES_FORMATS, export_rules

SWEEP = catalog.RULES["sweeping-counter-parry"]


def test_the_reference_in_the_docs_is_up_to_date():
    written = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    assert written == rules_markdown(), "run: passado rules --markdown > docs/rules.md"


def test_the_reference_has_every_rule_whole_and_links_that_arrive():
    text = rules_markdown()
    for rule in catalog.RULES.values():
        settings = [setting.label for setting in rule.settings]
        for part in (rule.id, rule.summary, rule.source, *rule.rulings, *settings):
            assert part in text
    titles = re.findall(r"^### (.+)", text, re.MULTILINE)
    anchors = {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
    assert set(re.findall(r"\]\(#(.+?)\)", text)) == anchors


def test_the_handout_has_just_the_rules_and_settings_in_force():
    rules = Rules(name="<b>Ours", options=(SWEEP.id,))
    page = rules_in_force_html(rules)
    assert "&lt;b&gt;Ours" in page
    assert "<b>Ours" not in page
    assert [rule for rule in catalog.RULES.values() if rule.title in page] == [SWEEP]
    assert "Fencing weapons only" in page
    relaxed = rules.but(settings={SWEEP.settings[0].id: False})
    assert "Fencing weapons only" not in rules_in_force_html(relaxed)


@pytest.mark.parametrize("suffix", RULES_FORMATS)
def test_the_handout_of_every_rule_is_exported_on_one_page(qapp, tmp_path, suffix):
    path = tmp_path / f"rules{suffix}"
    export_rules(Rules(options=tuple(catalog.RULES)), path)
    if suffix != ".pdf":
        text = path.read_text("utf-8")
    elif shutil.which("pdftotext"):
        text = subprocess.check_output(["pdftotext", str(path), "-"], encoding="utf-8")
        assert text.count("\f") == 1
    else:
        pytest.skip("needs pdftotext")
    assert "Rapid Recovery" in text
    assert "trademark" in text


def test_the_handout_has_no_other_format(tmp_path):
    with pytest.raises(BadFile, match=r"end it in \.pdf, \.html or \.md"):
        export_rules(Rules(), tmp_path / "rules.csv")


def credits(preset):
    report = build_report(Fight.new(rules=preset).history, catalog.RULES)
    return {rule.id: rule.source for rule in report.rules}


@pytest.mark.parametrize("preset", ["Fourth edition", "Third edition"])
def test_a_plain_edition_credits_no_article(preset):
    assert set(credits(preset).values()) == {BASIC_SET}
    assert "MURPS" not in rules_in_force_html(catalog.preset(preset))


def test_an_article_is_credited_with_what_it_adds_or_changes():
    sources = credits("MURPS")
    assert (sources["dash"], sources["deceptive-attack"]) == (MURPS, MURPS)
    assert sources["rapid-strike"] == BASIC_SET
