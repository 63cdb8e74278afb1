"""A class's page: its list, and importing one after a preview."""

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from arena.games.seats.claims import distinct_names
from arena.games.seats.class_lists import correct_line, import_pupils
from arena.games.teaching import set_class, taught_games
from arena.models import SchoolClass
from arena.models.people import LISTED_NAME_LENGTH, MOODLE_ID_LENGTH
from common.web.body_limits import body_limit
from common.web.forms import NameField
from common.web.refusals import refusal_in_form
from common.wording import counted
from dashboard.teacher.rosters.reading import Roster, read_pasted, read_roster
from dashboard.teacher.rosters.removing import remove_class, remove_line
from dashboard.teacher.rosters.tables import MAX_BYTES
from dashboard.teacher.web.classroom.import_preview import Preview
from licensing.web.access import account_of


class ClassForm(forms.Form):
    name = NameField(label=gettext_lazy("Nom de la classe"), max_length=60)


class EntryForm(forms.Form):
    name = NameField(
        label=gettext_lazy("Nom"),
        max_length=LISTED_NAME_LENGTH,
        help_text=gettext_lazy("La correction vaut aussi pour les parties de la classe."),
    )
    moodle_id = NameField(
        label=gettext_lazy("Identifiant Moodle"),
        max_length=MOODLE_ID_LENGTH,
        required=False,
        help_text=gettext_lazy(
            "Son courriel ou son numéro d’identification, pour l’export des notes."
        ),
    )
    is_username = forms.BooleanField(
        label=gettext_lazy("C’est son nom d’utilisateur Moodle"), required=False
    )
    has_left = forms.BooleanField(
        label=gettext_lazy("A quitté la classe"),
        required=False,
        help_text=gettext_lazy(
            "Ses notes restent, mais sortent des exports pour Pronote et Moodle."
        ),
    )


class ClassListForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Fichier de la classe"),
        required=False,
        help_text=gettext_lazy(
            "Export Pronote ou Moodle, CSV, .xlsx, .xls ou .ods, de 2\u00a0Mo au plus."
        ),
    )
    pasted = forms.CharField(
        label=gettext_lazy("Ou collez les noms, un par ligne"),
        required=False,
        strip=False,
        max_length=MAX_BYTES // 4,
        widget=forms.Textarea({"rows": 5}),
    )

    def clean(self) -> None:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "").strip()
        if not self.errors and bool(file) == bool(pasted):
            raise forms.ValidationError(
                _("Choisissez un fichier, ou collez des noms\u00a0: l’un ou l’autre.")
            )

    def read(self) -> Roster:
        if file := self.cleaned_data["file"]:
            return read_roster(file.read(MAX_BYTES + 1))
        return read_pasted(self.cleaned_data["pasted"])


@require_POST
def new_class(request: HttpRequest) -> HttpResponse:
    """From a game's pupils page, the class also becomes that game's."""
    form, teacher = ClassForm(request.POST), account_of(request)
    if not form.is_valid():
        messages.error(request, _("Donnez à la classe un nom, de 60 caractères au plus."))
        return redirect("teacher:games")
    school_class, __ = teacher.classes.get_or_create(name=form.cleaned_data["name"])
    for game in teacher.games.filter(slug=request.GET.get("partie", ""), school_class=None):
        set_class(game.pk, school_class)
    return redirect("teacher:class", school_class.pk)


@body_limit(MAX_BYTES)
def class_page(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = _own_class(request, class_id)
    form = (
        ClassListForm(request.POST, request.FILES) if request.method == "POST" else ClassListForm()
    )
    if form.is_valid():
        with refusal_in_form(form, "file" if form.cleaned_data["file"] else "pasted"):
            table, columns, _ = form.read()
            return _show(request, Preview(school_class, table, columns))
    entries = sorted(school_class.entries.all(), key=lambda each: each.has_left)
    games = taught_games(account_of(request)).filter(school_class=school_class, is_archived=False)
    context = {
        "school_class": school_class,
        "form": form,
        "entries": list(zip(entries, distinct_names(entries), strict=True)),
        "size": sum(not each.has_left for each in entries),
        "games": games.order_by("-created_at"),
    }
    return render(request, "teacher/classroom/class.html", context)


@body_limit(MAX_BYTES)
@require_POST
def import_list(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = _own_class(request, class_id)
    try:
        preview = Preview.from_form(school_class, request.POST)
    except signing.BadSignature:
        messages.error(request, _("Cet aperçu n’est plus valable. Choisissez de nouveau la liste."))
        return redirect("teacher:class", class_id)
    if "save" not in request.POST:
        return _show(request, preview)
    if obstacle := preview.why_not_saved:
        return _show(request, preview, obstacle)
    import_pupils(class_id, preview.pupils, preview.answers, is_whole=preview.is_whole)
    added = counted(preview.arrivals, "élève ajouté", "élèves ajoutés")
    outcome = f"{added}." if preview.arrivals else _("Aucun nouvel élève.")
    messages.success(request, _("La liste est enregistrée. %(outcome)s") % {"outcome": outcome})
    return redirect("teacher:class", class_id)


def entry(request: HttpRequest, class_id: int, entry_id: int) -> HttpResponse:
    school_class = _own_class(request, class_id)
    listed = get_object_or_404(school_class.entries, pk=entry_id)
    if "delete" in request.POST:
        if remove_line(class_id, entry_id):
            messages.info(
                request,
                _("%(listed)s a quitté la classe. Sa ligne reste, pour ses notes.")
                % {"listed": listed},
            )
        return redirect("teacher:class", class_id)
    initial = {name: getattr(listed, name) for name in EntryForm.base_fields}
    form = EntryForm(request.POST or None, initial=initial)
    if form.is_valid():
        correct_line(class_id, entry_id, **{k: form.cleaned_data[k] for k in form.changed_data})
        return redirect("teacher:class", class_id)
    context = {"school_class": school_class, "entry": listed, "form": form}
    return render(request, "teacher/classroom/class_entry.html", context)


@require_POST
def erase_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = _own_class(request, class_id)
    remove_class(class_id)
    messages.success(
        request,
        _("La classe «\u00a0%(school_class)s\u00a0» est supprimée.")
        % {"school_class": school_class},
    )
    return redirect("teacher:games")


def _show(request: HttpRequest, preview: Preview, obstacle: str = "") -> HttpResponse:
    context = {"school_class": preview.school_class, "preview": preview, "obstacle": obstacle}
    return render(request, "teacher/classroom/class_preview.html", context)


def _own_class(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(account_of(request).classes, pk=class_id)
