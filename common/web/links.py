"""Addresses, worked out once. A page holds some twenty, and `reverse` is slow."""

from functools import lru_cache

from django.template import Context
from django.template.defaulttags import URLNode
from django.urls import reverse
from django.utils.html import escape


@lru_cache(maxsize=16_384)
def link(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)


class LinkNode(URLNode):
    """Django's `{% url %}`, through `link` in its usual form."""

    def render(self, context: Context) -> str:
        if self.kwargs or self.asvar:
            return super().render(context)
        arguments = [str(each.resolve(context)) for each in self.args]
        return escape(link(self.view_name.resolve(context), *arguments))
