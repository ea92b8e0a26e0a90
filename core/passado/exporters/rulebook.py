"""The optional rules in words: the reference, and a handout of those in force."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from passado import catalog
from passado.engine.ruleset import Rule, Setting
from passado.exporters.prose import bullets, escaped, joined
from passado.exporters.report import NOTICE, one_line
from passado.model.state import Rules
from passado.wording import capitalized, counted, listed

_PREFACE = (
    "Each rule has a switch of its own, and can be changed in the middle of a fight. The "
    "summaries are reminders, and do not replace the books or the articles. Where a source "
    "leaves a question open, the rulings say how Passado settles it."
)
_GENERATED = (
    "<!-- Written by `passado rules --markdown > docs/rules.md`. Edit the rules' files. -->"
)
_MUTED = "#5b6471"


def rules_markdown() -> str:
    """Returns the text of `docs/rules.md`."""
    blocks = [_GENERATED, "# Optional rules", _PREFACE, "## Presets", *_presets()]
    for source, rules in _by_source(list(catalog.RULES.values())):
        blocks.append(f"## {source}")
        blocks += [block for rule in rules for block in _entry(rule)]
    return joined(blocks)


def rules_in_force_markdown(rules: Rules) -> str:
    blocks = [f"# {escaped(_title(rules))}", _subtitle(rules)]
    for source, group in _in_force_by_source(rules).items():
        entries = (f"**{rule.title}.** {_as_played(rule, rules)}" for rule in group)
        blocks += [f"## {source}", bullets(entries)]
    return joined([*blocks, f"*{NOTICE}*"])


def rules_in_force_html(rules: Rules) -> str:
    """Returns a handout for the players, in HTML that a `QTextDocument` can lay out too."""
    rows = []
    for source, group in _in_force_by_source(rules).items():
        rows.append(f'<tr><td class="source" colspan="2">{escape(source)}</td></tr>')
        rows += [
            f'<tr><td width="26%"><b>{escape(rule.title)}</b></td>'
            f"<td>{escape(_as_played(rule, rules))}</td></tr>"
            for rule in group
        ]
    title, table = escape(_title(rules)), "\n".join(rows)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font-family: Inter, "Segoe UI", sans-serif; font-size: 9.5pt; }}
html {{ max-inline-size: 46rem; margin-inline: auto; }}
h1 {{ margin-bottom: 0; }}
table {{ border-collapse: collapse; }}
td {{ padding: 3px 8px 3px 0; vertical-align: top; }}
.source {{ padding-top: 14px; border-bottom: 2px solid #eeb03a; font-style: italic; }}
.aside {{ color: {_MUTED}; }}
</style>
</head>
<body>
<h1>{title}</h1>
<p class="aside">{_subtitle(rules)}</p>
<table width="100%">
{table}
</table>
<p class="aside"><small>{NOTICE}</small></p>
</body>
</html>
"""


def _in_force(rules: Rules) -> list[Rule]:
    return [rule for rule in catalog.RULES.values() if rule.id in rules.options]


def _in_force_by_source(rules: Rules) -> dict[str, list[Rule]]:
    groups: dict[str, list[Rule]] = {}
    for rule in _in_force(rules):
        groups.setdefault(catalog.source_as_played(rule.id, rule.source, rules), []).append(rule)
    return groups


def _by_source(rules: list[Rule]) -> Iterator[tuple[str, Iterator[Rule]]]:
    return groupby(rules, key=lambda rule: rule.source)


def _is_on(setting: Setting, rules: Rules) -> bool:
    return rules.settings.get(setting.id, setting.default)


def _title(rules: Rules) -> str:
    return f"Rules in force: {one_line(rules.name)}"


def _subtitle(rules: Rules) -> str:
    count = len(_in_force(rules))
    options = counted(count, "optional rule") if count else "no optional rules"
    return f"{catalog.edition(rules.edition).title}, with {options}."


def _as_played(rule: Rule, rules: Rules) -> str:
    settings = [setting.label for setting in rule.settings if _is_on(setting, rules)]
    return f"{rule.summary} At this table: {'. '.join(settings)}." if settings else rule.summary


def _link(rule: Rule) -> str:
    return f"[{rule.title}](#{rule.title.lower().replace('+', '').replace(' ', '-')})"


def _presets() -> Iterator[str]:
    presets = catalog.PRESETS.values()
    yield f"A new fight starts with {catalog.DEFAULT_PRESET}."
    rows = [
        ["Rule", *(preset.name for preset in presets)],
        ["---", *(":-:" for _ in presets)],
        ["Edition", *(str(preset.edition) for preset in presets)],
    ]
    for rule in catalog.RULES.values():
        rows.append([_link(rule), *("✓" if rule.id in p.options else "" for p in presets)])
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _entry(rule: Rule) -> Iterator[str]:
    editions = [catalog.edition(number).title.lower() for number in rule.editions]
    facts = [f"`{rule.id}`", capitalized(listed(editions))]
    if rule.needs:
        facts.append(f"Needs {listed([_link(catalog.RULES[need]) for need in rule.needs])}")
    yield from (f"### {rule.title}", " · ".join(facts), rule.summary)
    if rule.settings:
        yield from ("Settings:", bullets(_setting(rule, setting) for setting in rule.settings))
    if rule.rulings:
        yield from ("Rulings:", bullets(rule.rulings))


def _setting(rule: Rule, setting: Setting) -> str:
    usual, other = ("On", "off") if setting.default else ("Off", "on")
    exceptions = [
        preset.name
        for preset in catalog.PRESETS.values()
        if rule.id in preset.options and _is_on(setting, preset) != setting.default
    ]
    presets = f", and {other} in {listed(exceptions)}" if exceptions else ""
    return f"{setting.label} (`{setting.id}`). {usual} by default{presets}."
