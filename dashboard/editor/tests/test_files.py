import json
from unicodedata import normalize

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from arena.tests.classroom import text_of
from common.refusals import RefusedError
from dashboard.editor import library
from dashboard.editor.models import Variant
from dashboard.editor.tests.workbench import GONE, file_of, new_variant, upload

SITUATION = "situations.price_war"


def in_order(scenario):
    return json.loads(json.dumps(scenario), object_pairs_hook=list)


def refusal_of(data):
    with pytest.raises(RefusedError) as refused:
        library.checked_file(data)
    return " ".join(str(refused.value).split())


@pytest.mark.parametrize("base", library.editable_scenarios())
def test_an_export_imports_as_it_was(teacher, browser, base):
    variant = new_variant(teacher, base)
    upload(browser, browser.get(reverse("editor:export", args=[variant.pk])).content)
    imported = Variant.objects.exclude(pk=variant.pk).get()
    assert (imported.base, imported.title) == (base, f"{variant.title} 2")
    assert in_order(imported.parameters) == in_order(variant.parameters)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_a_text_editor(encoding):
    document = json.loads(file_of())
    text = json.dumps(document, ensure_ascii=False, indent=2, sort_keys=True)
    saved = normalize("NFD", text).replace("\n", "\r\n").encode(encoding)
    assert in_order(library.checked_file(saved).scenario) == in_order(document["scenario"])


def test_a_whole_number_may_have_a_decimal_point():
    scenario = library.checked_file(file_of({"opening.year": 2030.0})).scenario
    assert str(scenario["opening"]["year"]) == "2030"


def test_a_refusal_shows_on_the_page_and_stores_nothing(browser):
    page = upload(browser, file_of({"staff.wage": "<b>cher</b>"}))
    assert "Personnel › Salaire brut : il faut ici un nombre" in text_of(page)
    assert "<b>" not in page.text and not Variant.objects.exists()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: b" " * (4 * 2**20 + 1), "dépasse 4 Mo"),
        (lambda: b"%PDF-1.7\n\x80\x00", "format JSON"),
        (lambda: b'{\n"format" 1}', "ligne 2, colonne 10"),
        (lambda: b"[" * 14 + b"]" * 14, "plus de 12 niveaux"),
        (lambda: b"[" * 500_000, "plus de 12 niveaux"),
        (lambda: b"9" * 5000, "milliers de chiffres"),
        (lambda: b"[]", "champ format"),
        (lambda: b'{"title": 1, "title": 2}', "« title » figure deux fois"),
        (lambda: file_of(version=2), "Champ version : « 2 »"),
        (lambda: file_of(base="usine"), "« usine », n’est pas installé"),
        (lambda: file_of(title="x" * 61), "Champ title"),
        (lambda: file_of(scenario=[]), "Champ scenario"),
        (lambda: file_of(script="x"), "« script » est inconnu"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    assert message in refusal_of(data())


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("segments.students.floor", -1, "Étudiants › Prix plancher : il faut plus de 0 €"),
        ("segments.students.floor", 1.005, "plus de 2 décimales"),
        ("segments.students.floor", GONE, "à remplir"),
        ("segments.students.base", 10**400, "le maximum est de 10 000 000"),
        ("segments.students.base", True, "il faut ici un nombre"),
        ("segments.students.growth", "1e300", "il faut ici un nombre"),
        ("segments.students.growth", float("nan"), "n’est pas fini"),
        ("segments.students.product", "vélo", "cite « vélo », qui n’existe pas"),
        ("segments.students.season", [], "il en faut de 1 à 12"),
        ("segments.students.name", "a\0b", "caractère invisible"),
        ("segments.students.name", "a\ud800", "caractère invisible"),
        ("segments.students.name", "a\nb", "tenir sur une ligne"),
        ("segments", [], "un groupe de champs"),
        ("finance.loan_rate", 1e-300, "décimales"),
        ("staff", {"salaire": 1}, "« salaire » n’est pas admis"),
        ("events.flood.scope", "monde", "n’est pas parmi les choix"),
        ("events.flood.modifiers", {"overheads": 0.001}, "par plus de 100"),
        ("bots.balanced.companies.0", "x" * 41, "pour 36 au plus"),
        ("bots.balanced.levers.marketing", "beaucoup", "ne convient pas"),
        ("levers.price.kind", "flag", "rester celui d’origine"),
        ("levers.price.level", 4, "dès le niveau 1"),
        ("levers.price.minimum", 0, "ne peut pas être nul"),
        ("levers.machines.maximum", 10**6, "le maximum est de 20"),
        ("levers.supplier.neutral", "personne", "n’existe pas"),
        ("levels.0.indicators", ["secret"], "« secret » n’existe pas"),
        ("products.speaker.suggested_price", 2500, "sort des bornes"),
        (f"{SITUATION}.concepts", ["astrologie"], "n’existe pas"),
        (f"{SITUATION}.story", "{% load static %}", "ne se lit pas comme une formule"),
        (f"{SITUATION}.story", "{{ settings.SECRET_KEY }}", "accolades vont par deux"),
        (f"{SITUATION}.story", "{revenue:>999999999}", "ne se lit pas"),
        (f"{SITUATION}.story", "{revenue:dollars}", "l’unité est euros"),
        (f"{SITUATION}.story", "{'\\x00'}", "ne se lit pas"),
        (f"{SITUATION}.when", "__import__('os')", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "units.__class__", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "9 ** 9 ** 9", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "'%999999999d' % 1", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "f'{1:999999999}'", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "round(5, -999999999)", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "round(*units)", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "max('a' * 99999)", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "1e999", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "abs", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "-" * 400 + "1", "emboîte trop"),
        (f"{SITUATION}.when", f"round(1, {'-' * 480}1)", "sort de ce qu’une formule permet"),
        (f"{SITUATION}.when", "1+" * 300 + "1", "500 caractères"),
        (f"{SITUATION}.figures.0.answer", "answer + 1", "à partir de lui-même"),
        (f"{SITUATION}.figures.0.vary", {k: ["1"] * 12 for k in "abc"}, "200 combinaisons"),
    ],
    ids=lambda each: ascii(each)[:30],
)
def test_a_bad_field_is_named_with_its_cause(path, value, cause):
    message = refusal_of(file_of({path: value}))
    assert cause in message
    assert f"Dans le fichier : scenario.{path}" in message


def test_rules_across_fields_are_said_in_french():
    assert "Bilan de départ : le bilan n’est pas équilibré" in refusal_of(
        file_of({"opening.cash": 1})
    )
    free = {"products.speaker.materials": 0, "products.speaker.supplies": 0}
    assert "ne peut pas être nul" in refusal_of(file_of(free))


def test_definitions_cannot_multiply_the_work():
    doubling = {f"a{n}": f"max({', '.join([f'a{n + 1}'] * 50)})" for n in range(6)} | {"a6": "1"}
    changes = {f"{SITUATION}.let.{name}": formula for name, formula in doubling.items()}
    assert "trop de calculs" in refusal_of(file_of(changes))


def test_the_command_checks_a_file(tmp_path, capsys):
    (path := tmp_path / "cas.json").write_bytes(file_of())
    call_command("check_scenario", str(path))
    assert capsys.readouterr().out.startswith("Vélos\tnova\t")
    path.write_bytes(file_of({"staff.wage": -1}))
    with pytest.raises(CommandError, match="Salaire brut"):
        call_command("check_scenario", str(path))
