"""Loads the templates of templates/jinja/, which are written in Jinja.

Every pupil asks for the same few pages at once, and Jinja draws them several times faster. Django
takes them for its own: a view renders them, and its templates include and extend them, by name.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import jinja2
from django.template import Context, Engine, Node, NodeList, Origin, Template, defaultfilters
from django.template.loader_tags import BLOCK_CONTEXT_KEY, BlockContext, BlockNode
from django.template.loaders import cached
from django.templatetags.static import static
from django.templatetags.tz import do_timezone
from jinja2.runtime import Context as JinjaContext

from arena.templatetags import arena_tags
from common.web.links import link


class Loader(cached.Loader):
    """Django's cached loader, which first looks for a Jinja template in `folder`."""

    def __init__(self, engine: Engine, folder: str, loaders: list[str]) -> None:
        super().__init__(engine, loaders)
        self.environment = _environment(engine, folder)
        self.names = set(self.environment.list_templates())
        self.load = cache(self._load)

    def get_template(self, template_name: str, skip: Any = None) -> Template:
        if template_name in self.names:
            return self.load(template_name)
        return super().get_template(template_name, skip)

    def reset(self) -> None:
        super().reset()
        self.load.cache_clear()

    def _load(self, name: str) -> Template:
        source = self.environment.get_template(name)
        template = Template("", Origin(str(source.filename), name, self), name, self.engine)
        template.nodelist = NodeList([_JinjaNode(source)])
        return template


class _JinjaNode(Node):
    def __init__(self, source: jinja2.Template) -> None:
        self.source = source

    def render(self, context: Context) -> str:
        variables: dict[str, Any] = {"django_context": context}
        for layer in context.dicts:
            variables.update(layer)
        variables.update(self.source.environment.globals)  # A Django page may have its own `url`.
        page = self.source.new_context(variables, shared=True)
        if overrides := context.render_context.get(BLOCK_CONTEXT_KEY):
            for name in overrides.blocks:
                block = partial(_override, name, overrides, context)
                page.blocks.setdefault(name, []).insert(0, block)
        return "".join(self.source.root_render_func(page))


def _override(
    name: str, overrides: BlockContext, context: Context, page: JinjaContext
) -> Iterator[str]:
    """A Django template's block, with Jinja's as its `block.super`."""
    inherited = BlockNode(name, NodeList([_InheritedNode(partial(page.blocks[name][1], page))]))
    overrides.add_blocks({name: inherited})
    yield inherited.render(context)


class _InheritedNode(Node):
    def __init__(self, draw: Callable[[], Iterator[str]]) -> None:
        self.draw = draw

    def render(self, context: Context) -> str:
        return "".join(self.draw())


class _Environment(jinja2.Environment):
    def make_globals(self, d: Any) -> Any:
        return self.globals  # No template has its own, and a chain is slow to copy at each include.


def _environment(engine: Engine, folder: str) -> jinja2.Environment:
    class Undefined(jinja2.Undefined):
        def __str__(self) -> str:
            invalid = engine.string_if_invalid  # As Django does. Tests make it fail.
            return invalid % self._undefined_name if "%s" in invalid else ""

    environment = _Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=Undefined,
        cache_size=-1,
        auto_reload=engine.debug,
    )
    environment.globals |= {"url": link, "static": cache(static), "panels": _panels}
    environment.filters |= {
        **arena_tags.register.filters,
        **engine.template_libraries["learning"].filters,
        "date": defaultfilters.date,
        "pluralize": defaultfilters.pluralize,
        "timezone": do_timezone,
    }
    return environment


@jinja2.pass_context
def _panels(page: JinjaContext, slot: str, **variables: Any) -> str:
    return arena_tags.panels(page["django_context"], slot, **variables)
