from io import BytesIO

from pypdf import PdfReader


def download(person, name):
    with person.page.expect_download() as arriving:
        person.follow(name)
    if person.page.locator("[data-awaits-file]").count():
        person.sees("Le fichier est prêt")
        person.follow("Retour")
    return arriving.value.path().read_bytes()


def words(content):
    return " ".join(" ".join(p.extract_text() for p in PdfReader(BytesIO(content)).pages).split())
