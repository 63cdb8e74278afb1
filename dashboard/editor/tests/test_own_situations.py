"""A situation of the teacher's own: duplicated, or written from a blank."""

from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.tests import classroom
from arena.tests.classroom import text_of
from dashboard.editor.tests.workbench import address, press, released_file, stored, submit, upload
from pedagogy.situations.attempts import attempts_of
from pedagogy.situations.questions import pose
from pedagogy.tests.simulated_games import cases

WARNING = "est réécrit, mais pas sa variante"
WRITTEN = {
    "title": "Le four en panne",
    "story": "Combien [de produits] perdez-vous ?",
    "correction": "Il fallait compter la marge.",
    "concepts": ["contribution"],
    **{f"causes-{n}-{part}": f"Phrase {n}" for n in range(4) for part in ("text", "why")},
    **{f"models-{rank}-0": "Parce que." for rank in ("best", "acceptable", "misleading")},
    "models-irrelevant-0": "Hors sujet.",
    **{f"figures-0-{part}": "Que rapportent 10 ventes ?" for part in ("question", "method")},
    "figures-0-answer": "10 * next_price",
    "figures-0-working": "{answer:euros}",
    **{f"hints-{n}": f"Indice {n}" for n in range(4)},
}


def posed_in(variant):
    return EconomyRules(stored(variant), Options()).situations


def test_every_team_reads_the_story_written_on_a_duplicate(browser, variant):
    press(browser, address(variant, "situations"), copy="price_war")
    assert "price_war_2" not in posed_in(variant)
    typed = {"round": "2", "story": "La boulangerie d’en face casse ses prix."}
    submit(browser, address(variant, "situations", "price_war_2"), typed)
    twin, teams = posed_in(variant)["price_war_2"], cases("nova", "price_war")
    assert len({case.posed.question.title for case in teams}) == 2  # The original has two stories.
    stories = {pose("twin", twin, case.turn.known, 0).question.story for case in teams[::5]}
    assert stories == {typed["story"]}


def test_a_duplicate_does_not_wait_for_its_originals_condition(browser, variant):
    press(browser, address(variant, "situations"), copy="stock_out")
    assert "when" not in stored(variant)["situations"]["stock_out_2"]
    assert "Brouillon, jamais posé" in text_of(browser.get(address(variant, "situations")))


def test_a_condition_at_a_fixed_round_asks_for_a_variant(browser, variant):
    press(browser, address(variant, "situations"), copy="price_war")
    typed = {"round": "2", "when": "net_cash < 0"}
    page = submit(browser, address(variant, "situations", "price_war_2"), typed)
    assert "un tour et une condition a une variante" in text_of(page)


def test_a_story_rewritten_without_its_variant_is_pointed_out(browser, variant):
    url, listing = address(variant, "situations", "price_war"), address(variant, "situations")
    assert WARNING not in text_of(browser.get(listing))
    submit(browser, url, {"story": "Mon récit."})
    assert WARNING in text_of(browser.get(listing))
    submit(browser, url, {"otherwise-story": "Mon autre récit."})
    assert WARNING not in text_of(browser.get(listing))


def test_so_is_a_duplicate_made_with_the_first_release(browser):
    page = text_of(upload(browser, released_file()))
    assert f"« La boulangerie d’en face » {WARNING}" in page and page.count(WARNING) == 1


def test_a_blank_situation_is_written_in_several_goes_then_played(teacher, browser, variant):
    blank = press(browser, address(variant, "situations"), blank="")
    assert "to_be_written" not in blank.text
    url = address(variant, "situations", "situation_2")
    assert submit(browser, url, {"story": WRITTEN["story"]}).status_code == 302
    assert "Corrigé : Ce champ est à remplir" in text_of(submit(browser, url, {"round": "1"}))
    assert "situation_2" not in posed_in(variant)
    assert submit(browser, url, WRITTEN | {"round": "1"}).status_code == 302

    game = classroom.new_game(teacher, parameters=stored(variant))
    *_, attempt = attempts_of(game, classroom.new_seat(game, "Léa"), 1)
    assert attempt.posed.question.story == "Combien d’enceintes perdez-vous\u00a0?"
    assert attempt.posed.solution.figure == 590
    assert sorted(cause.is_true for cause in attempt.posed.solution.causes) == [0, 0, 1, 1]


def test_levels_draws_and_needs_are_edited_and_played(browser, variant):
    listed = browser.get(address(variant, "situations")).context["groups"]["Niveaux 3 à 4"]
    digests = {entry.path[-1]: digest for entry, digest in listed}
    assert digests["price_war_level_3"].endswith("tirée au sort") and "price_war" not in digests
    url = address(variant, "situations", "price_war_level_3")
    assert "sert déjà au niveau 2" in text_of(submit(browser, url, {"from_level": "2"}))
    assert "ne peut pas dépasser" in text_of(submit(browser, url, {"to_level": "2"}))
    assert "aucun chiffre nommé" in text_of(submit(browser, url, {"when": "cut > 0"}))
    typed = {"to_level": "3", "other_needs-0-question": "Et alors ?", "vary-0": "100\n200"}
    assert submit(browser, url, typed).status_code == 302
    edited = EconomyRules(stored(variant), Options(3)).situations["price_war"]
    assert (edited.needs[1].question, edited.vary["cut"]) == ("Et alors ?", ("100", "200"))
    assert "price_war" not in EconomyRules(stored(variant), Options(4)).situations


def test_a_released_situation_that_goes_back_to_the_original_still_serves_every_level(
    teacher, browser
):
    upload(browser, released_file())
    variant = teacher.variants.get()
    press(browser, address(variant, "situations", "price_war"), restore="")
    for level in 1, 3, 5:
        situations = EconomyRules(stored(variant), Options(level)).situations
        assert situations["price_war"].from_level == level


def test_an_exercise_is_added_with_one_choice(teacher, browser, variant):
    url = address(variant, "situations", "price_war")
    assert '<option value="note_profit">Corriger une note' in browser.get(url).text
    assert submit(browser, url, {"exercise": "note_profit"}).status_code == 302
    game = classroom.new_game(teacher, parameters=stored(variant))
    seat = classroom.new_seat(game, "Léa")
    classroom.close_rounds(game)
    assert attempts_of(game, seat, 2)[0].answer_key.exercise.key == "note_profit"
