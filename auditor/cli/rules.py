import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.output import say, say_table
from auditor.errors import FloorcallError

if TYPE_CHECKING:
    from auditor.rules.model import Rules

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def rules(context: typer.Context) -> None:
    """List or explain the rules, or start your own."""
    if context.invoked_subcommand is None:
        list_profiles()


@app.command("list")
def list_profiles() -> None:
    """List the built-in profiles."""
    from auditor.rules.loading import built_in_names, load_rules

    profiles = [load_rules(name) for name in built_in_names()]
    say_table({"name": "Profile", "title": "Rules"}, [dict(profile) for profile in profiles])
    _say_evidence(profiles)
    say("\n`floorcall rules explain NAME` describes one, and `floorcall rules init FILE` starts your own.")


@app.command()
def codes() -> None:
    """List every finding's code."""
    from auditor.checks.findings import catalogue

    rows = [{"code": code, "title": entry.title} for code, entry in sorted(catalogue().items())]
    say_table({"code": "Code", "title": "Finding"}, rows)


@app.command()
def explain(subject: Annotated[str, typer.Argument(metavar="NAME|FILE|CODE")]) -> None:
    """Explain a profile, your own rules file, or a finding's code."""
    from auditor.checks.findings import catalogue
    from auditor.rules.loading import built_in_names
    from auditor.settings_file import nearest

    if subject in catalogue():
        _explain_code(subject)
    elif subject.lower() in built_in_names() or subject.endswith(".toml") or Path(subject).is_file():
        _explain_profile(subject)
    else:
        choices = nearest(subject, [*built_in_names(), *catalogue()])
        raise FloorcallError(f'"{subject}" is no profile, file or code.', advice=choices)


def _paragraph(text: str, indent: str = "") -> None:
    say(textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent))


def _say_evidence(profiles: Sequence["Rules"]) -> None:
    from auditor.rules.explaining import evidence_rows
    from auditor.rules.habits import ENOUGH_TESTS, Evidence

    if sites := [profile for profile in profiles if profile.evidence != Evidence()]:
        say("\nHow many real hands put each of a site's habits to the test", "blue")
        say_table({"": "Habit"} | {site.name: site.name for site in sites}, evidence_rows(sites))
        say(f"* Fewer than {ENOUGH_TESTS}: a departure is only a warning, unless your own rules set it.")


def _explain_code(code: str) -> None:
    from auditor.checks.findings import catalogue, citation_of
    from auditor.rules.citing import books
    from auditor.rules.explaining import in_words, meanings
    from auditor.rules.loading import built_in_names, site_rules

    entry = catalogue()[code]
    say(f"{code}: {entry.title}\n", "blue")
    _paragraph(f"Rule: {entry.rule}")
    _paragraph(f"Example: {entry.example}")
    if entry.advice:
        _paragraph(f"What to do: {entry.advice} {entry.command}".rstrip())
    say("Whose rule it is:")
    for name in ("tda", "tda-2026", *books()):
        say(f"  under {name}: {citation_of(code, site_rules(name)).text}")
    say(f"Severity: {f'set by {entry.stance}' if entry.stance else entry.severity}")
    settings = [entry.stance, *entry.settings] if entry.stance else entry.settings
    say("Settings:" if settings else "Settings: none; it is the same under every profile.")
    profiles = [site_rules(name) for name in built_in_names()]
    for setting in settings:
        _paragraph(f"{setting}: {meanings()[setting]}", "  ")
        names: dict[str, list[str]] = {}
        for profile in profiles:
            names.setdefault(in_words(setting, getattr(profile, setting)), []).append(profile.name)
        for value, holders in names.items():
            _paragraph(f"{', '.join(holders)}: {value}", "      ")


def _explain_profile(name: str) -> None:
    from auditor.rules.explaining import in_words, meanings
    from auditor.rules.loading import STANDARD, load_rules

    profile, standard = load_rules(name), load_rules(STANDARD)
    say(f"{profile.name}: {profile.title}", "blue")
    own = [setting for setting in meanings() if getattr(profile, setting) != getattr(standard, setting)]
    shared = [setting for setting in meanings() if setting not in own]
    for heading, settings in ((f"Where it differs from {STANDARD}", own), (f"As in {STANDARD}", shared)):
        if settings and own:
            say(f"\n{heading}", "blue")
        for setting in settings:
            say()
            _paragraph(meanings()[setting])
            _paragraph(f"{setting}: {in_words(setting, getattr(profile, setting))}", "    ")
    _say_evidence([profile])


@app.command()
def init(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")] = Path("rules.toml"),
    parent: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="To start from: your site's profile, or a rule book.")
    ] = "tda",
) -> None:
    """Write a commented rules file for your league."""
    from auditor.rules.explaining import starter_file
    from auditor.rules.loading import built_in_names, load_rules

    reference = parent.lower() if parent.lower() in built_in_names() else str(Path(parent).absolute())
    text = starter_file(load_rules(parent), reference)
    try:
        with file.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except OSError as error:
        raise FloorcallError(f"{error.strerror}.", file=file, advice="Nothing was written.") from None
    say(f"Wrote {file}. Edit it, then run: floorcall audit LOG --rules {file}")
