"""What a real browser shows when the server answers before it has sent everything."""


def test_a_film_chosen_for_a_class_list_gets_a_clear_page(person, tmp_path):
    teacher, film = person(phone=True), tmp_path / "sortie.csv"
    with film.open("wb") as file:
        file.truncate(400_000_000)
    teacher.sign_up()
    teacher.fill("Nom de la classe", "STMG 1")
    teacher.press("Ajouter la classe")
    teacher.page.get_by_label("Fichier de la classe").set_input_files(film)
    teacher.page.locator("form[enctype] button").first.click()
    teacher.sees("Ce formulaire accepte 2 Mo au plus")
    teacher.check("too-large")
    teacher.page.go_back()
    teacher.sees("Fichier de la classe")
    assert all("413" in error for error in teacher.errors)
    teacher.errors.clear()
