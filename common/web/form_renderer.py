from typing import Any

from django.forms.renderers import Jinja2
from django.template.loader import get_template


class FormRenderer(Jinja2):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"

    def get_template(self, template_name: str) -> Any:
        # Django's own widgets are not written for strict names, so they keep their environment.
        if template_name.startswith("django/forms/"):
            return super().get_template(template_name)
        return get_template(template_name)
