from argparse import ArgumentParser, FileType
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from common.refusals import RefusedError
from dashboard.editor.files import MAX_BYTES
from dashboard.editor.library import checked_file
from dashboard.editor.web.part_form import fingerprint


class Command(BaseCommand):
    help = _(
        "Vérifie un fichier de scénario comme le ferait un import, et affiche son titre, "
        "sa base et son empreinte."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=FileType("rb"))

    def handle(self, *args: Any, file: BinaryIO, **options: Any) -> None:
        try:
            with file:
                contents = checked_file(file.read(MAX_BYTES + 1))
        except RefusedError as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(f"{contents.title}\t{contents.base}\t{fingerprint(contents.scenario)}")
