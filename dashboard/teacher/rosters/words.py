"""What a cell's words suggest. These are first guesses only: the teacher can overrule each."""

import re
import unicodedata
from enum import Enum, auto

from arena.models.people import LISTED_NAME_LENGTH
from common.names import folded

MOST_WORDS = 14
_TITLES = ("M. ", "Mme ", "Madame ", "Monsieur ", "Mr ", "Mrs ", "Ms ", "Miss ", "Dr ")
_WITHIN_A_NAME = frozenset(" '’‘ʼ`´\"“”«».,()/·・-‐‑–")
_NUMBERED = re.compile(r" ?\(?\d{1,4}\)?$")  # As namesakes are told apart.


class Heading(Enum):
    """Where two could serve, the first is preferred."""

    USUAL_SURNAME = auto()
    SURNAME = auto()
    USUAL_GIVEN_NAME = auto()
    GIVEN_NAME = auto()
    FULL_NAME = auto()
    SOME_SURNAME = auto()  # With words that we do not know.
    SOME_GIVEN_NAME = auto()
    EMAIL = auto()
    ID_NUMBER = auto()
    USERNAME = auto()


def _set(words: str) -> frozenset[str]:
    return frozenset(map(folded, words.split(",")))


_IDENTIFIERS = {
    Heading.EMAIL: _set(
        "adresse de courriel, adresse courriel, courriel, adresse e-mail, e-mail, mail, "
        "adresse mail, adresse électronique, mél, email address, e-mail address, student email, "
        "school email"
    ),
    Heading.ID_NUMBER: _set("numéro d’identification, ID number, student ID, student number"),
    Heading.USERNAME: _set(
        "nom d’utilisateur, username, user name, login, login ID, identifiant de connexion"
    ),
}
_SURNAME = _set("nom, noms, patronyme, last, lastname, surname, surnames, family")
_GIVEN_NAME = _set("prénom, prénoms, first, firstname, given, forename, forenames")
_PUPIL = _set(
    "élève, élèves, étudiant, étudiants, étudiante, apprenant, apprenants, stagiaire, stagiaires, "
    "participant, participants, candidat, candidats, identité, student, students, name, fullname, "
    "apprenti, apprentis, alternant, alternants, names, pupil, pupils, learner, learners, "
    "candidate, candidates, trainee, trainees"
)
_USUAL = _set("usage, usuel, preferred")
_QUALIFIERS = _USUAL | _set(
    "de, des, du, d, l, et, e, s, famille, naissance, patronymique, premier, 1, complet, full, "
    "of, and, the, legal"
)
_NOT_THE_PUPILS = _set(
    "responsable, parent, parents, père, mère, tuteur, professeur, enseignant, entreprise, groupe, "
    "classe, équipe, établissement, deuxième, second, troisième, autres, 2, 3"
)

# A caption opens with one of these. The doubtful ones are people's names too.
_SURE_OPENERS = _set(
    "moyenne, moyennes, médiane, écart, coefficient, coefficients, coef, coeff, barème, effectif, "
    "effectifs, lycée, collège, université, établissement, académie, professeur, enseignant, "
    "trimestre, semestre, terminale, bts, imprimé, exporté, export, généré, notes, devoir, moy, "
    "stmg, tstmg, average, averages, median, weighting, printed, exported, generated, school, "
    "university, teacher, semester"
)
_OPENERS = _SURE_OPENERS | _set(
    "liste, classe, groupe, première, seconde, total, nombre, année, page, noté, rang, minimum, "
    "maximum, élèves, étudiants, absents, présents, meilleure, appréciation, "
    "équipe, td, tp, list, class, group, team, year, term, number, mean, overall, marks, grades, "
    "students, pupils, highest, lowest"
)
_OF_CAPTIONS = _OPENERS | _set(
    "de, des, du, la, le, les, sur, plus, haute, basse, type, générale, général, minimale, "
    "maximale, scolaire, cg, mco, ndrc, gpme, gea, pro, of, the, out, grade, score, size, "
    "register, roster"
)


def heading_of(cell: str) -> Heading | None:
    """By all of its words: « Nom du responsable » is not the pupil's."""
    if len(cell) > LISTED_NAME_LENGTH:
        return None
    key, words = folded(cell), set(_words(cell.replace("_", " ")))
    for heading, keys in _IDENTIFIERS.items():
        if key in keys:
            return heading
    if not words <= _SURNAME | _GIVEN_NAME | _PUPIL | _QUALIFIERS:
        if words & _NOT_THE_PUPILS or not words & {"nom", "prenom"}:
            return None
        return Heading.SOME_SURNAME if "nom" in words else Heading.SOME_GIVEN_NAME
    has_surname, has_given_name, is_usual = words & _SURNAME, words & _GIVEN_NAME, words & _USUAL
    if has_surname and not has_given_name:
        return Heading.USUAL_SURNAME if is_usual else Heading.SURNAME
    if has_given_name and not has_surname:
        return Heading.USUAL_GIVEN_NAME if is_usual else Heading.GIVEN_NAME
    return Heading.FULL_NAME if has_surname or words & _PUPIL else None


def is_name(text: str) -> bool:
    """Letters of any script, with their accents and the punctuation that names have."""
    if len(text) > LISTED_NAME_LENGTH or text.count(" ") >= MOST_WORDS:
        return False
    others = {each for each in _NUMBERED.sub("", text) if not each.isalpha()} - _WITHIN_A_NAME
    is_accent = (unicodedata.category(each).startswith("M") for each in others)
    return any(map(str.isalpha, text)) and all(is_accent)


def is_in_register_style(name: str) -> bool:
    """Such as `ANNÉE Lucie`: a surname in capitals and a given name that is not."""
    if name.startswith(_TITLES):
        return False
    words = [word for word in name.split() if len(word) > 1]
    return any(map(str.isupper, words)) and any(w[0].isupper() and not w.isupper() for w in words)


def is_caption(text: str) -> bool:
    """A title, an average or a coefficient. One word is no proof: people are called CLASSE."""
    if text.startswith(("Édité ", "Edité ")):  # Edite, with no accent, is a given name.
        return True
    first, *rest = _words(text) or [""]
    if first not in _OPENERS:
        return False
    if all(word in _OF_CAPTIONS or len(word) < 2 or not word.isalpha() for word in rest):
        return True
    opener, second, *_ = *text.split(), ""
    if opener.isupper() and is_in_register_style(text):
        return False
    return first in _SURE_OPENERS or (second.islower() and not opener.islower())


def _words(text: str) -> list[str]:
    return [folded(word) for word in re.findall(r"\w+", text)]
